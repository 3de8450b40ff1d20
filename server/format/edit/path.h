// A place in a JSON value, as a JSON list of steps: a string for a key, an integer for an index.
// A pointer cannot tell the two apart, so the steps of one that has been parsed are all strings.
#pragma once

#include "base/text.h"

#include <jansson.h>

// NULL unless it is a JSON Pointer (RFC 6901).
json_t *path_parse(const char *pointer);
void path_append_pointer(const json_t *path, Text *pointer);

// The index that a step spells, or NONE.
uint32_t path_index(const json_t *step);
// What lies one step inside a value, or at the end of a path. NULL if nothing does.
json_t *path_enter(const json_t *value, const json_t *step);
json_t *path_follow(json_t *root, const json_t *path);
// How many of their first steps are the same.
size_t path_count_shared(const json_t *a, const json_t *b);
void path_pop(json_t *path);

// NULL for the empty path.
static inline json_t *path_last(const json_t *path)
{
    return json_array_get(path, json_array_size(path) - 1);
}
