#include "format/json/outline.h"

#include "format/json/scanner.h"
#include "model/bounds.h"

#include <jansson.h>
#include <string.h>

// A list or object that has not closed yet.
typedef struct {
    uint32_t span;
    bool is_list;
    uint32_t element_count;
} Frame;

typedef struct {
    const char *text;
    const Names *wanted; // NULL for all
    Outline outline;
    ARRAY(Frame) frames;
    bool has_key; // the newest span still lacks its value
    Text path;
} Survey;

void pointer_append(Text *pointer, const char *key)
{
    text_append(pointer, "/", 1);
    while (*key) {
        size_t plain = strcspn(key, "~/");
        text_append(pointer, key, plain);
        key += plain;
        if (*key) {
            text_append(pointer, *key++ == '~' ? "~0" : "~1", 2);
        }
    }
}

static Frame *innermost(const Survey *survey)
{
    assert(survey->frames.items || survey->frames.capacity == 0);
    return survey->frames.count ? &survey->frames.items[survey->frames.count - 1] : NULL;
}

// With no key, it is the next element of the list.
static void add_span(Survey *survey, Frame *frame, const char *key, uint32_t at)
{
    Outline *outline = &survey->outline;
    survey->path.count = 0;
    text_printf(&survey->path, "%u", frame->span);
    uint32_t token_at = survey->path.count + 1;
    if (key) {
        pointer_append(&survey->path, key);
    } else {
        text_printf(&survey->path, "/%u", frame->element_count++);
    }
    const char *path = arena_strdup(&outline->arena, text_string(&survey->path));
    uint32_t number = names_add(&outline->paths, path);
    if (number == outline->span_of_path.count) {
        ARRAY_PUSH(&outline->span_of_path, NONE);
    }
    uint32_t *newest = &outline->span_of_path.items[number];
    ARRAY_PUSH(&outline->spans, (OutlineSpan){frame->span, path + token_at, at, at, *newest});
    *newest = outline->spans.count - 1;
}

static void add_key(Survey *survey, Frame *frame, uint32_t at, uint32_t end)
{
    json_t *key = json_loadb(survey->text + at, end - at, JSON_DECODE_ANY, NULL);
    add_span(survey, frame, json_is_string(key) ? json_string_value(key) : "", at);
    json_decref(key);
    survey->has_key = true;
}

static void add_value(Survey *survey, Frame *frame, uint32_t at)
{
    if (frame && !survey->has_key) {
        add_span(survey, frame, NULL, at);
    }
    survey->has_key = false;
    uint32_t span = survey->outline.spans.count - 1;
    survey->outline.spans.items[span].value_at = at;
    if (survey->text[at] == '[' || survey->text[at] == '{') {
        ARRAY_PUSH(&survey->frames, (Frame){span, .is_list = survey->text[at] == '['});
    }
}

static bool is_wanted(Survey *survey, uint32_t span)
{
    if (!survey->wanted) {
        return true;
    }
    survey->path.count = 0;
    text_append(&survey->path, "", 0);
    outline_append_pointer(&survey->outline, span, &survey->path);
    return names_find(survey->wanted, text_string(&survey->path)) != NONE;
}

// Returns the offset after the token at `at`.
static uint32_t read_token(Survey *survey, uint32_t at)
{
    char first = survey->text[at];
    Frame *frame = innermost(survey);
    if (strchr(" \t\n,:", first)) {
        return at + 1;
    }
    if (first == ']' || first == '}') {
        survey->frames.count -= frame != NULL;
        return at + 1;
    }
    uint32_t end = at + 1;
    if (first == '"') {
        end = scanner_skip_string(survey->text, at);
    } else if (first != '[' && first != '{') {
        end += (uint32_t)strcspn(survey->text + end, " \t\n,]}");
    }
    if (frame && !frame->is_list && !survey->has_key) {
        add_key(survey, frame, at, end);
    } else {
        add_value(survey, frame, at);
    }
    bool opens = first == '[' || first == '{';
    return opens && !is_wanted(survey, survey->outline.spans.count - 1)
               ? scanner_find_close(survey->text, at)
               : end;
}

static Outline make(const char *text, uint32_t length, const Names *wanted)
{
    Survey survey = {text, wanted};
    ARRAY_PUSH(&survey.outline.spans, (OutlineSpan){.parent = NONE, .token = "", .repeats = NONE});
    for (uint32_t at = 0; at < length;) {
        at = read_token(&survey, at);
    }
    if (survey.has_key) {
        survey.outline.last_open = survey.outline.spans.count - 1;
    } else if (survey.frames.count) {
        survey.outline.last_open = innermost(&survey)->span;
    }
    ARRAY_FREE(&survey.frames);
    ARRAY_FREE(&survey.path);
    return survey.outline;
}

Outline outline_make(const char *text, uint32_t length)
{
    return make(text, length, NULL);
}

Outline outline_make_partial(const char *text, const Names *wanted)
{
    return make(text, (uint32_t)strlen(text), wanted);
}

const OutlineSpan *outline_find(const Outline *outline, const char *pointer, bool *is_exact)
{
    uint32_t span = 0;
    Text path = {0};
    while (*pointer) {
        size_t length = 1 + strcspn(pointer + 1, "/");
        path.count = 0;
        text_printf(&path, "%u%.*s", span, (int)length, pointer);
        uint32_t number = names_find(&outline->paths, text_string(&path));
        if (number == NONE) {
            break;
        }
        span = outline->span_of_path.items[number];
        pointer += length;
    }
    ARRAY_FREE(&path);
    *is_exact = !*pointer;
    return &outline->spans.items[span];
}

void outline_append_pointer(const Outline *outline, uint32_t span, Text *pointer)
{
    const OutlineSpan *known = &outline->spans.items[span];
    if (known->parent == NONE) {
        return;
    }
    outline_append_pointer(outline, known->parent, pointer);
    // Escapes can double a name. A longer key would be printed again for each fault below it.
    size_t longest = (size_t)LIMIT_NAME_BYTES * 2;
    text_printf(pointer, "/%s",
                strnlen(known->token, longest + 1) > longest ? "..." : known->token);
}

void outline_free(Outline *outline)
{
    ARRAY_FREE(&outline->spans);
    ARRAY_FREE(&outline->span_of_path);
    names_free(&outline->paths);
    arena_free(&outline->arena);
}
