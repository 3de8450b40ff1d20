#include "format/json/outline.h"

#include <string.h>

// Names the first step of a pointer, and returns the rest.
static const char *name_step(uint32_t parent, const char *pointer, Text *name)
{
    size_t length = 1 + strcspn(pointer + 1, "/");
    name->count = 0;
    text_printf(name, "%u%.*s", parent, (int)length, pointer);
    return pointer + length;
}

void outline_want(Outline *outline, const char *pointer)
{
    Text name = {0};
    for (uint32_t number = 0; *pointer;) {
        pointer = name_step(number, pointer, &name);
        number = 1 + names_add(&outline->steps, arena_strdup(&outline->arena, name.items));
    }
    ARRAY_FREE(&name);
}

// The number of the value at the cursor, or NONE if it is not wanted.
static uint32_t find_number(const Outline *outline, const JsonCursor *cursor, uint32_t parent,
                            Text *name)
{
    name->count = 0;
    text_printf(name, "%u", parent);
    cursor_append_step(cursor, name);
    uint32_t step = names_find(&outline->steps, name->items);
    return step == NONE ? NONE : step + 1;
}

void outline_survey(Outline *outline, const char *text)
{
    ARRAY_RESIZE(&outline->spots, names_count(&outline->steps) + 1);
    JsonCursor cursor = cursor_make(text, NONE);
    IdArray trail = {0}; // the numbers of the values around the cursor
    Text name = {0};
    while (cursor_next(&cursor)) {
        uint32_t depth = cursor.around.count;
        ARRAY_RESIZE(&trail, depth + 1);
        uint32_t number = depth ? find_number(outline, &cursor, trail.items[depth - 1], &name) : 0;
        if (number == NONE) {
            cursor_skip(&cursor);
        } else {
            outline->spots.items[number] = cursor.here;
            trail.items[depth] = number;
        }
    }
    ARRAY_FREE(&name);
    ARRAY_FREE(&trail);
    cursor_free(&cursor);
}

JsonSpot outline_find(const Outline *outline, const char *pointer, bool *is_exact)
{
    const JsonSpot *spots = outline->spots.items;
    uint32_t number = 0;
    Text name = {0};
    *is_exact = true;
    while (*pointer && *is_exact) {
        pointer = name_step(number, pointer, &name);
        uint32_t child = 1 + names_find(&outline->steps, name.items);
        // One that lies before its parent belongs to an earlier use of a repeated key.
        *is_exact = spots[child].value_at > spots[number].value_at;
        number = *is_exact ? child : number;
    }
    ARRAY_FREE(&name);
    return spots[number];
}

void outline_free(Outline *outline)
{
    ARRAY_FREE(&outline->spots);
    names_free(&outline->steps);
    arena_free(&outline->arena);
}
