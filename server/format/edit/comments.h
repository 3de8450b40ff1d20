// Which comments a world file has, wherever they stand: a JSON object with a key for each.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// `text` is one that document_read has taken.
json_t *comments_list(const char *text);
// Whether each of `some` is among `all`. NULL is none.
bool comments_include(const json_t *all, json_t *some);
// The same, for two texts.
bool comments_are_kept(const char *before, const char *after);
