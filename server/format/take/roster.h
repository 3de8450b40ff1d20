// The names that a take's frames refer to by number.
#pragma once

#include "base/arena.h"
#include "base/names.h"
#include "format/take/chunk.h"

// All zeroes is that of no scene.
typedef struct {
    Names actors;
    ARRAY(const char *) symbols;
    Arena arena;
} TakeRoster;

// Each is false, with the reason, if the chunk is damaged. A scene starts the roster over.
bool roster_read_scene(TakeRoster *roster, const Chunk *chunk, Text *why);
bool roster_read_news(TakeRoster *roster, const Chunk *chunk, Text *why);
void roster_free(TakeRoster *roster);
