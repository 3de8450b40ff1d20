// Where a world and its file have changed one thing in different ways: a JSON list, as the `file`
// push has it. Each function returns a new list.
#pragma once

#include <jansson.h>

// `clashes` are those of a merge of the file into the world, and `copy` names the file's version.
// A place keeps only its last conflict, and the list only its last LIMIT_CONFLICTS.
json_t *conflicts_add(json_t *conflicts, const json_t *clashes, const char *copy);
json_t *conflicts_without(const json_t *conflicts, const char *pointer);
