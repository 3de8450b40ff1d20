#include "format/take/pieces.h"

#include "format/json/scanner.h"

#include <string.h>

bool pieces_are_whole(const char *text)
{
    text += strspn(text, " \t\r\n");
    return *text == '{' && text[scanner_find_close(text, 0)] == '}';
}

// The text from the member's value on, or an empty one.
static const char *find_member(const char *text, const char *key)
{
    size_t length = strlen(key);
    const char *value = "";
    JsonCursor cursor = cursor_make(text, NONE);
    cursor_next(&cursor);
    while (!*value && cursor_next(&cursor) && cursor.here.key_at != NONE) {
        const char *written = text + cursor.here.key_at + 1;
        if (strncmp(written, key, length) == 0 && written[length] == '"') {
            value = text + cursor.here.value_at;
        } else {
            cursor_skip(&cursor);
        }
    }
    cursor_free(&cursor);
    return value;
}

static json_t *parse(const char *value)
{
    Census census = {LIMIT_PIECE_VALUES, .most_elements = NONE};
    JsonCursor cursor = cursor_make(value, NONE);
    Text why = {0};
    size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_t *json =
        census_add_text(&census, &cursor, &why) ? json_loadb(value, cursor.at, flags, NULL) : NULL;
    ARRAY_FREE(&why);
    cursor_free(&cursor);
    return json;
}

json_t *pieces_get(const char *text, const char *key)
{
    return parse(find_member(text, key));
}

JsonCursor pieces_open(const char *text, const char *key)
{
    const char *value = find_member(text, key);
    JsonCursor list = cursor_make(*value == '[' ? value : "", NONE);
    cursor_next(&list);
    return list;
}

bool pieces_next(JsonCursor *list, json_t **piece)
{
    json_decref(*piece);
    *piece = NULL;
    if (!cursor_next(list)) {
        return false;
    }
    *piece = parse(list->text + list->here.value_at);
    cursor_skip(list);
    return true;
}
