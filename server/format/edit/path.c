#include "format/edit/path.h"

#include "format/json/cursor.h"

enum {
    LONGEST_INDEX_DIGITS = 9
};

json_t *path_parse(const char *pointer)
{
    json_t *path = json_array();
    Text key = {0};
    while (*pointer == '/') {
        key.count = 0;
        for (pointer++; *pointer && *pointer != '/'; pointer++) {
            if (*pointer != '~') {
                text_append(&key, pointer, 1);
            } else if (pointer[1] == '0' || pointer[1] == '1') {
                text_append(&key, *++pointer == '0' ? "~" : "/", 1);
            } else {
                break;
            }
        }
        json_array_append_new(path, json_string(text_string(&key)));
    }
    ARRAY_FREE(&key);
    if (*pointer) {
        json_decref(path);
        return NULL;
    }
    return path;
}

void path_append_pointer(const json_t *path, Text *pointer)
{
    size_t depth = 0;
    const json_t *step = NULL;
    json_array_foreach (path, depth, step) {
        if (json_is_string(step)) {
            pointer_append(pointer, json_string_value(step));
        } else {
            text_printf(pointer, "/%u", path_index(step));
        }
    }
}

uint32_t path_index(const json_t *step)
{
    if (!json_is_string(step)) {
        return step ? (uint32_t)json_integer_value(step) : NONE;
    }
    const char *text = json_string_value(step);
    size_t digits = strspn(text, "0123456789");
    bool is_index = digits > 0 && digits <= LONGEST_INDEX_DIGITS && !text[digits] &&
                    (text[0] != '0' || digits == 1);
    return is_index ? (uint32_t)strtoul(text, NULL, 10) : NONE;
}

json_t *path_enter(const json_t *value, const json_t *step)
{
    return json_is_array(value) ? json_array_get(value, path_index(step))
                                : json_object_get(value, json_string_value(step));
}

json_t *path_follow(json_t *root, const json_t *path)
{
    for (size_t depth = 0; depth < json_array_size(path); depth++) {
        root = path_enter(root, json_array_get(path, depth));
    }
    return root;
}

static bool is_same_step(const json_t *a, const json_t *b)
{
    if (!a || !b) {
        return false;
    }
    return json_is_string(a) && json_is_string(b) ? json_equal(a, b)
                                                  : path_index(a) == path_index(b);
}

size_t path_count_shared(const json_t *a, const json_t *b)
{
    size_t count = 0;
    while (is_same_step(json_array_get(a, count), json_array_get(b, count))) {
        count++;
    }
    return count;
}

void path_pop(json_t *path)
{
    json_array_remove(path, json_array_size(path) - 1);
}
