// Where a world and its file have wanted different things, and one has had to give way: a JSON
// list, as the `file` push has it. A place keeps only its last conflict, and the list only its last
// LIMIT_CONFLICTS.
#pragma once

#include <jansson.h>

// The two sides of a merge, as they were before it.
typedef struct {
    json_t *world;
    json_t *file;
} Rivals;

// A new list, of the places where `granted` falls short of `wished` and the rivals differ. `kept`
// is the side that has had its way there: "world" or "file".
json_t *conflicts_find(Rivals rivals, json_t *granted, json_t *wished, const char *kept);
// `copy` names the file that has the other side of those found.
void conflicts_add(json_t *conflicts, const json_t *found, const char *copy);
// A new list.
json_t *conflicts_without(const json_t *conflicts, const char *pointer);
