#include "format/document.h"

#include "base/memory.h"
#include "format/json/encoding.h"
#include "format/json/outline.h"
#include "format/json/scanner.h"
#include "format/quota.h"

#include <string.h>

enum {
    // A world with fewer is parsed so soon that the compiler may as well list all of its faults.
    FEWEST_VALUES_FOR_QUOTAS = 1000000
};

#define CENSUS_LENIENT ((Census){UINT64_MAX, NONE})

static void add_fault(Faults *faults, const char *file, Position position, const char *pointer,
                      const char *message)
{
    faults_push(faults, (Fault){FAULT_MALFORMED, pointer, message, .offset = NONE, .file = file,
                                .line = position.line, .column = position.column});
}

static Position find_position(const char *text, uint32_t first_line, uint32_t offset)
{
    Ruler ruler = ruler_make(text, first_line);
    Position position = ruler_find(&ruler, offset);
    ruler_free(&ruler);
    return position;
}

static void add_fault_at(const Document *document, const JsonCursor *cursor, Position position,
                         const char *message, Faults *faults)
{
    Text pointer = {0};
    cursor_append_pointer(cursor, &pointer);
    add_fault(faults, document->file, position, text_string(&pointer), message);
    ARRAY_FREE(&pointer);
}

// The text is sound up to `offset`, so the pointer can say what was being read.
static void add_syntax_fault(const Document *document, uint32_t offset, const char *message,
                             Faults *faults)
{
    JsonCursor cursor = cursor_make(document->text, offset);
    while (cursor_next(&cursor)) {
    }
    Position position = find_position(document->text, document->first_line, offset);
    add_fault_at(document, &cursor, position, message, faults);
    cursor_free(&cursor);
}

static const char *syntax_hint(const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_premature_end_of_input:
        return "a bracket or quote is still open, or the file was cut short";
    case json_error_end_of_input_expected:
        return "look for a closing bracket too many before this";
    case json_error_numeric_overflow:
        return "use a smaller number";
    default:
        if (strstr(error->text, "'NaN'") || strstr(error->text, "'Infinity'")) {
            return "write a number in digits";
        }
        if (strstr(error->text, "'`'")) {
            return "remove the ``` lines of Markdown, and put text in double quotes";
        }
        return strstr(error->text, "expected") ? "look for a missing comma, colon, quote or bracket"
                                               : "text goes in straight double quotes, on one line";
    }
}

// jansson stops at the end of the token that it could not use, and quotes it if it is short.
static uint32_t find_error_start(const json_error_t *error)
{
    const char *near = strstr(error->text, " near '");
    size_t length = near ? strlen(near) - strlen(" near ''") : 0;
    return (uint32_t)error->position - min_u32((uint32_t)length, (uint32_t)error->position);
}

static void add_parser_fault(const Document *document, const json_error_t *error, Faults *faults)
{
    enum json_error_code code = json_error_code(error);
    uint32_t offset = find_error_start(error);
    Text message = {0};
    if (code == json_error_invalid_utf8) {
        offset = (uint32_t)error->position;
        text_printf(&message, "the byte 0x%02x is not valid UTF-8; save the file as UTF-8",
                    (unsigned char)document->text[offset]);
    } else if (code == json_error_null_character || code == json_error_null_byte_in_key) {
        text_printf(&message, "text cannot hold \\u0000; remove it");
    } else if (code == json_error_out_of_memory || !error->text[0]) {
        text_printf(&message, "there is not enough memory to read this file");
    } else {
        text_printf(&message, "not JSON: %s; %s", error->text, syntax_hint(error));
    }
    add_syntax_fault(document, offset, text_string(&message), faults);
    ARRAY_FREE(&message);
}

// The keys that one record has had so far.
typedef struct {
    Names names;
    IdArray offsets;
} Keys;

static void keys_free(Keys *keys)
{
    names_free(&keys->names);
    ARRAY_FREE(&keys->offsets);
    *keys = (Keys){0};
}

// Returns where the key at the cursor stood last in its record, or NONE.
static uint32_t note_key(Keys *keys, const JsonCursor *cursor, Text *step, Arena *arena)
{
    if (cursor->here.index == 0) {
        keys_free(keys);
    }
    step->count = 0;
    cursor_append_step(cursor, step);
    uint32_t number = names_add(&keys->names, arena_strdup(arena, step->items));
    if (number == keys->offsets.count) {
        ARRAY_PUSH(&keys->offsets, NONE);
    }
    uint32_t earlier = keys->offsets.items[number];
    keys->offsets.items[number] = cursor->here.key_at;
    return earlier;
}

static void add_repeated_key(const Document *document, const JsonCursor *cursor, uint32_t earlier,
                             Ruler *ruler, Faults *faults)
{
    uint32_t key_at = cursor->here.key_at;
    int key_length = (int)(scanner_skip_string(document->text, key_at) - key_at);
    Position first = ruler_find(ruler, earlier);
    Text message = {0};
    text_printf(&message, "the key %.*s is repeated from line %u, column %u; keep one of the two",
                key_length, document->text + key_at, first.line, first.column);
    add_fault_at(document, cursor, ruler_find(ruler, key_at), message.items, faults);
    ARRAY_FREE(&message);
}

static void add_repeated_keys(const Document *document, Faults *faults)
{
    Keys by_depth[LIMIT_DOCUMENT_DEPTH + 1] = {0};
    JsonCursor cursor = cursor_make(document->text, NONE);
    Ruler ruler = ruler_make(document->text, document->first_line);
    Text step = {0};
    Arena arena = {0};
    while (!faults->unlisted_count && cursor_next(&cursor)) {
        Keys *keys = &by_depth[cursor.around.count];
        uint32_t earlier =
            cursor.here.key_at == NONE ? NONE : note_key(keys, &cursor, &step, &arena);
        if (earlier != NONE) {
            add_repeated_key(document, &cursor, earlier, &ruler, faults);
        }
    }
    for (size_t i = 0; i < COUNT_OF(by_depth); i++) {
        keys_free(&by_depth[i]);
    }
    arena_free(&arena);
    ARRAY_FREE(&step);
    ruler_free(&ruler);
    cursor_free(&cursor);
}

// These limits are found without parsing, which at their size would take seconds.
static bool check_limits(const Document *document, Census *census, bool has_quotas, Faults *faults)
{
    Text why = {0};
    JsonCursor cursor = cursor_make(document->text, NONE);
    bool fits = census_add_text(census, &cursor, &why);
    if (has_quotas && census->values >= FEWEST_VALUES_FOR_QUOTAS && fits) {
        cursor_free(&cursor);
        cursor = cursor_make(document->text, NONE);
        fits = quota_check(&cursor, &why);
    }
    if (!fits) {
        uint32_t offset = cursor.here.value_at;
        Position position = find_position(document->text, document->first_line, offset);
        add_fault_at(document, &cursor, position, why.items, faults);
    }
    cursor_free(&cursor);
    ARRAY_FREE(&why);
    return fits;
}

// The parser keeps only the last of a repeated key, and so ends with fewer values than the text
// has.
static bool has_lost_values(json_t *root, uint64_t values_of_text)
{
    Census census = CENSUS_LENIENT;
    census_add_json(&census, root, NULL);
    return census.values < values_of_text;
}

// Takes over the text.
static bool open_document(const char *file, char *text, uint32_t first_line, Census *census,
                          bool has_quotas, Document *document, Faults *faults)
{
    *document = (Document){NULL, memory_strdup(file), text, first_line};
    uint64_t earlier_values = census->values;
    if (check_limits(document, census, has_quotas, faults)) {
        json_error_t error;
        document->root = json_loads(text, JSON_DECODE_ANY, &error);
        if (!document->root) {
            add_parser_fault(document, &error, faults);
        } else if (has_lost_values(document->root, census->values - earlier_values)) {
            add_repeated_keys(document, faults);
        }
    }
    if (!document->root) {
        document_free(document);
    }
    return document->root != NULL;
}

// Returns strict JSON for the caller to free, or NULL.
static char *decode(const char *file, const char *bytes, size_t size, Faults *faults)
{
    Text text = {0};
    if (size > LIMIT_DOCUMENT_BYTES) {
        text_printf(&text, "the file is over the limit of %d MB", LIMIT_DOCUMENT_BYTES >> 20);
        add_fault(faults, file, (Position){1, 1}, "", text_string(&text));
        ARRAY_FREE(&text);
        return NULL;
    }
    const char *problem = encoding_to_utf8(bytes, size, &text);
    uint32_t offset = problem ? text.count : scanner_make_strict(text.items);
    if (offset == NONE) {
        return text.items;
    }
    add_fault(faults, file, find_position(text.items, 1, offset), "",
              problem ? problem : "this comment never closes; end it with */");
    ARRAY_FREE(&text);
    return NULL;
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, " \t\n")];
}

static bool read_file(const char *file, const char *bytes, size_t size, Census *census,
                      bool has_quotas, Document *document, Faults *faults)
{
    char *text = decode(file, bytes, size, faults);
    if (text && is_blank(text)) {
        add_fault(faults, file, (Position){1, 1}, "", "the file is empty; it should hold JSON");
        free(text);
        return false;
    }
    return text && open_document(file, text, 1, census, has_quotas, document, faults);
}

bool document_read(const char *file, const char *bytes, size_t size, Document *document,
                   Faults *faults)
{
    return read_file(file, bytes, size, &CENSUS_STRICT, true, document, faults);
}

bool document_read_again(const char *file, const char *bytes, size_t size, Document *document,
                         Faults *faults)
{
    return read_file(file, bytes, size, &CENSUS_LENIENT, false, document, faults);
}

bool document_read_counted(const char *file, const char *bytes, size_t size, Census *census,
                           Document *document, Faults *faults)
{
    return read_file(file, bytes, size, census, false, document, faults);
}

// Cuts the text into lines, each with a terminator. Returns the end of the last; or NULL, with a
// fault, if together they are past a limit.
static const char *cut_lines(const char *file, char *text, Faults *faults)
{
    Census census = CENSUS_STRICT;
    Document line = {.file = (char *)file, .text = text, .first_line = 1};
    for (;; line.first_line++) {
        char *end = line.text + strcspn(line.text, "\n");
        bool is_last = !*end;
        *end = '\0';
        if (!check_limits(&line, &census, false, faults)) {
            return NULL;
        }
        if (is_last) {
            return end;
        }
        line.text = end + 1;
    }
}

void document_read_lines(const char *file, const char *bytes, size_t size, DocumentTaker *take,
                         void *context, Faults *faults)
{
    char *text = decode(file, bytes, size, faults);
    const char *end = text ? cut_lines(file, text, faults) : NULL;
    const char *line = text;
    for (uint32_t number = 1; end && line < end && !faults_are_overflowing(faults); number++) {
        Document document;
        if (!is_blank(line) && open_document(file, memory_strdup(line), number, &CENSUS_LENIENT,
                                             false, &document, faults)) {
            take(context, document, faults);
        }
        line += strlen(line) + 1;
    }
    free(text);
}

static uint32_t find_fault(const Document *document, const Outline *outline, const Fault *fault)
{
    bool is_exact = false;
    JsonSpot spot = outline_find(outline, fault->pointer, &is_exact);
    if (*fault->pointer && (fault->is_in_key || !is_exact)) {
        return spot.key_at == NONE ? spot.value_at : spot.key_at;
    }
    if (fault->offset != NONE && document->text[spot.value_at] == '"') {
        return scanner_find_in_string(document->text, spot.value_at, fault->offset);
    }
    return spot.value_at;
}

static int compare_faults(const void *a, const void *b)
{
    const Fault *left = a;
    const Fault *right = b;
    int order = array_compare_ids(&left->line, &right->line);
    order = order ? order : array_compare_ids(&left->column, &right->column);
    order = order ? order : strcmp(left->pointer, right->pointer);
    return order ? order : strcmp(left->message, right->message);
}

void document_locate(const Document *document, Faults *faults, uint32_t first)
{
    if (first >= faults->list.count) {
        return;
    }
    Outline outline = {0};
    for (uint32_t i = first; i < faults->list.count; i++) {
        outline_want(&outline, faults->list.items[i].pointer);
    }
    outline_survey(&outline, document->text);
    Ruler ruler = ruler_make(document->text, document->first_line);
    const char *file = arena_strdup(&faults->arena, document->file);
    for (uint32_t i = first; i < faults->list.count; i++) {
        Fault *fault = &faults->list.items[i];
        if (!fault->file) {
            Position position = ruler_find(&ruler, find_fault(document, &outline, fault));
            fault->file = file;
            fault->line = position.line;
            fault->column = position.column;
        }
    }
    qsort(faults->list.items + first, faults->list.count - first, sizeof(Fault), compare_faults);
    ruler_free(&ruler);
    outline_free(&outline);
}

void document_locate_in(const char *file, const char *bytes, size_t size, Faults *faults,
                        uint32_t first)
{
    Document unparsed = {NULL, memory_strdup(file), decode(file, bytes, size, faults), 1};
    if (unparsed.text) {
        document_locate(&unparsed, faults, first);
    }
    document_free(&unparsed);
}

void document_free(Document *document)
{
    json_decref(document->root);
    free(document->file);
    free(document->text);
    *document = (Document){0};
}

void documents_free(Documents *documents)
{
    ARRAY_EACH (Document, document, documents) {
        document_free(document);
    }
    ARRAY_FREE(documents);
}
