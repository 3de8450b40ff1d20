#include "format/json/cursor.h"

#include "format/json/scanner.h"
#include "model/bounds.h"

#include <jansson.h>
#include <string.h>

// Before the first entry.
#define NO_SPOT ((JsonSpot){NONE, NONE, NONE})

JsonCursor cursor_make(const char *text, uint32_t length)
{
    return (JsonCursor){text, .end = length, .here = NO_SPOT};
}

static bool is_gap(char byte)
{
    return byte == ' ' || byte == ',' || byte == ':' || byte == '\n' || byte == '\t' ||
           byte == '\r';
}

static bool is_close(char byte)
{
    return byte == ']' || byte == '}';
}

static uint32_t skip_scalar(const char *text, uint32_t at)
{
    if (text[at] == '"') {
        return scanner_skip_string(text, at);
    }
    do {
        at++;
    } while (text[at] && !is_gap(text[at]) && !is_close(text[at]));
    return at;
}

static bool awaits_value(const JsonCursor *cursor)
{
    return cursor->here.key_at != NONE && cursor->here.value_at == NONE;
}

static bool awaits_key(const JsonCursor *cursor)
{
    uint32_t depth = cursor->around.count;
    return depth > 0 && cursor->text[cursor->around.items[depth - 1].value_at] == '{' &&
           !awaits_value(cursor);
}

// Passes a key, a scalar or a bracket. True if that starts a value.
static bool read_token(JsonCursor *cursor)
{
    uint32_t at = cursor->at;
    char first = cursor->text[at];
    if (is_close(first)) {
        cursor->here = cursor->around.items[--cursor->around.count];
        cursor->at++;
        return false;
    }
    bool opens = first == '[' || first == '{';
    cursor->at = opens ? at + 1 : skip_scalar(cursor->text, at);
    if (!opens && awaits_key(cursor)) {
        cursor->here = (JsonSpot){at, NONE, cursor->here.index + 1};
        return false;
    }
    if (!awaits_value(cursor)) {
        cursor->here = (JsonSpot){NONE, NONE, cursor->here.index + 1};
    }
    cursor->here.value_at = at;
    return true;
}

bool cursor_next(JsonCursor *cursor)
{
    if (cursor->here.value_at != NONE && cursor->at == cursor->here.value_at + 1 &&
        cursor_opens(cursor)) {
        ARRAY_PUSH(&cursor->around, cursor->here);
        cursor->here = NO_SPOT;
    }
    while (cursor->at < cursor->end && cursor->text[cursor->at]) {
        char byte = cursor->text[cursor->at];
        if (cursor->around.count == 0 && (cursor->here.index != NONE || is_close(byte))) {
            break;
        }
        if (is_gap(byte)) {
            cursor->at++;
        } else if (read_token(cursor)) {
            return true;
        }
    }
    // The last value is over, and the pointer is no longer its own.
    cursor->here = awaits_value(cursor) ? cursor->here : NO_SPOT;
    cursor->end = cursor->at;
    return false;
}

void cursor_skip(JsonCursor *cursor)
{
    if (cursor_opens(cursor)) {
        uint32_t close = scanner_find_close(cursor->text, cursor->here.value_at);
        cursor->at = close + (cursor->text[close] != '\0');
    }
}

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

static void append_key(const char *quote, Text *pointer)
{
    size_t plain = *quote == '"' ? strcspn(quote + 1, "\"\\~/\n") : 0;
    if (plain > 0 && quote[1 + plain] == '"') {
        text_append(pointer, "/", 1);
        text_append(pointer, quote + 1, plain);
        return;
    }
    json_t *key = json_loadb(quote, skip_scalar(quote, 0), JSON_DECODE_ANY, NULL);
    pointer_append(pointer, json_is_string(key) ? json_string_value(key) : "");
    json_decref(key);
}

static void append_step(const char *text, JsonSpot spot, Text *pointer)
{
    if (spot.key_at == NONE) {
        text_printf(pointer, "/%u", spot.index);
    } else {
        append_key(text + spot.key_at, pointer);
    }
}

void cursor_append_step(const JsonCursor *cursor, Text *pointer)
{
    append_step(cursor->text, cursor->here, pointer);
}

// A key that is longer than any name would be printed again for each fault below it. Escapes can
// double a name. The text may not have been checked yet, and a message must be UTF-8.
static void append_fit_step(const char *text, JsonSpot spot, Text *pointer)
{
    uint32_t start = pointer->count + 1;
    append_step(text, spot, pointer);
    json_t *checked = json_string(pointer->items + start);
    if (!checked || pointer->count - start > 2 * LIMIT_NAME_BYTES) {
        pointer->count = start;
        text_printf(pointer, "%s", checked ? "..." : "");
    }
    json_decref(checked);
}

void cursor_append_pointer(const JsonCursor *cursor, Text *pointer)
{
    for (uint32_t i = 1; i < cursor->around.count; i++) {
        append_fit_step(cursor->text, cursor->around.items[i], pointer);
    }
    if (cursor->around.count > 0 && cursor->here.index != NONE) {
        append_fit_step(cursor->text, cursor->here, pointer);
    }
}

void cursor_free(JsonCursor *cursor)
{
    ARRAY_FREE(&cursor->around);
}
