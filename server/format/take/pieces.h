// Parses just one member of a take's JSON, and of a list one element at a time. The whole of a
// large world's scene would take gigabytes.
#pragma once

#include "format/json/census.h"

enum {
    // As a census counts them. An object with the most state and the longest look has 30,000.
    LIMIT_PIECE_VALUES = 100000
};

// Whether the text is a record that closes.
bool pieces_are_whole(const char *text);
// The value of a record's member. NULL if it has none, or that is faulty or over the limit.
json_t *pieces_get(const char *text, const char *key);
// A cursor for pieces_next, which finds nothing unless the member is a list.
JsonCursor pieces_open(const char *text, const char *key);
// False after the last element. Otherwise it replaces `piece`, as pieces_get would give it.
bool pieces_next(JsonCursor *list, json_t **piece);
