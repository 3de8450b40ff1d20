#include "format/document.h"

#include "base/memory.h"
#include "format/json/encoding.h"
#include "format/json/outline.h"
#include "format/json/scanner.h"
#include "model/bounds.h"

#include <string.h>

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

// The text is sound up to `offset`, so the pointer can say what was being read.
static void add_syntax_fault(const Document *document, uint32_t offset, const char *message,
                             Faults *faults)
{
    Outline outline = outline_make(document->text, offset);
    Text pointer = {0};
    outline_append_pointer(&outline, outline.last_open, &pointer);
    add_fault(faults, document->file, find_position(document->text, document->first_line, offset),
              text_string(&pointer), message);
    ARRAY_FREE(&pointer);
    outline_free(&outline);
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

static void add_repeated_keys(const Document *document, Faults *faults)
{
    Outline outline = outline_make(document->text, (uint32_t)strlen(document->text));
    Ruler ruler = ruler_make(document->text, document->first_line);
    for (uint32_t i = 0; i < outline.spans.count && !faults->unlisted_count; i++) {
        const OutlineSpan *span = &outline.spans.items[i];
        if (span->repeats == NONE) {
            continue;
        }
        Position first = ruler_find(&ruler, outline.spans.items[span->repeats].key_at);
        int key_length = (int)(scanner_skip_string(document->text, span->key_at) - span->key_at);
        const char *message = arena_printf(
            &outline.arena, "the key %.*s is repeated from line %u, column %u; keep one of the two",
            key_length, document->text + span->key_at, first.line, first.column);
        Text pointer = {0};
        outline_append_pointer(&outline, i, &pointer);
        add_fault(faults, document->file, ruler_find(&ruler, span->key_at), text_string(&pointer),
                  message);
        ARRAY_FREE(&pointer);
    }
    ruler_free(&ruler);
    outline_free(&outline);
}

// These limits are found without parsing, which at their size would take seconds.
static bool check_shape(const Document *document, Faults *faults)
{
    Text message = {0};
    uint32_t offset = scanner_find_too_deep(document->text, LIMIT_DOCUMENT_DEPTH);
    if (offset != NONE) {
        text_printf(&message, "nested too deep: the limit is %d levels of JSON, and %d of a tree",
                    LIMIT_DOCUMENT_DEPTH, LIMIT_TREE_DEPTH);
    } else {
        offset = scanner_find_too_wide(document->text, LIMIT_OBJECTS);
        text_printf(&message, "this is over the limit of %d entries; use fewer", LIMIT_OBJECTS);
    }
    if (offset != NONE) {
        add_syntax_fault(document, offset, text_string(&message), faults);
    }
    ARRAY_FREE(&message);
    return offset == NONE;
}

static json_t *parse(const Document *document, Faults *faults)
{
    if (!check_shape(document, faults)) {
        return NULL;
    }
    json_error_t error;
    json_t *root = json_loads(document->text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!root && json_error_code(&error) == json_error_duplicate_key) {
        root = json_loads(document->text, JSON_DECODE_ANY, &error);
        if (root) {
            add_repeated_keys(document, faults);
        }
    }
    if (!root) {
        add_parser_fault(document, &error, faults);
    }
    return root;
}

static bool open_document(const char *file, const char *text, uint32_t first_line,
                          Document *document, Faults *faults)
{
    *document = (Document){NULL, memory_strdup(file), memory_strdup(text), first_line};
    document->root = parse(document, faults);
    if (!document->root) {
        document_free(document);
        return false;
    }
    return true;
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

bool document_read(const char *file, const char *bytes, size_t size, Document *document,
                   Faults *faults)
{
    char *text = decode(file, bytes, size, faults);
    bool is_read = false;
    if (text && is_blank(text)) {
        add_fault(faults, file, (Position){1, 1}, "", "the file is empty; it should hold JSON");
    } else if (text) {
        is_read = open_document(file, text, 1, document, faults);
    }
    free(text);
    return is_read;
}

void document_read_lines(const char *file, const char *bytes, size_t size, Documents *documents,
                         Faults *faults)
{
    char *text = decode(file, bytes, size, faults);
    char *line = text;
    for (uint32_t number = 1; line && !faults->unlisted_count; number++) {
        char *end = strchr(line, '\n');
        if (end) {
            *end++ = '\0';
        }
        Document document;
        if (!is_blank(line) && open_document(file, line, number, &document, faults)) {
            ARRAY_PUSH(documents, document);
        }
        line = end;
    }
    free(text);
}

static uint32_t find_fault(const Document *document, const Outline *outline, const Fault *fault)
{
    bool is_exact = false;
    const OutlineSpan *span = outline_find(outline, fault->pointer, &is_exact);
    if (span->parent != NONE && (fault->is_in_key || !is_exact)) {
        return span->key_at;
    }
    if (fault->offset != NONE && document->text[span->value_at] == '"') {
        return scanner_find_in_string(document->text, span->value_at, fault->offset);
    }
    return span->value_at;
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

// Outlining all of a large text would take longer than parsing it did.
static Outline outline_faults(const Document *document, const Faults *faults, uint32_t first)
{
    Arena arena = {0};
    Names ancestors = {0};
    for (uint32_t i = first; i < faults->list.count; i++) {
        const char *pointer = faults->list.items[i].pointer;
        for (const char *slash = strchr(pointer, '/'); slash; slash = strchr(slash + 1, '/')) {
            names_add(&ancestors, arena_strndup(&arena, pointer, (size_t)(slash - pointer)));
        }
    }
    Outline outline = outline_make_partial(document->text, &ancestors);
    names_free(&ancestors);
    arena_free(&arena);
    return outline;
}

void document_locate(const Document *document, Faults *faults, uint32_t first)
{
    if (first >= faults->list.count) {
        return;
    }
    Outline outline = outline_faults(document, faults, first);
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
