// The world as it stood for a stretch of a run: from its start or an edit, to the next edit. It
// never changes, so any thread may hold one.
#pragma once

#include "net/desk/edition.h"

typedef struct {
    atomic_uint holders;
    uint32_t tick; // after which it began
    uint64_t rev;
    uint64_t seed;
    uint32_t renaming_count; // of all that the world had had by then
    Edition *edition;
    const char *scene; // as JSON
    size_t bytes;      // that it keeps from being freed, roughly
} Chapter;

// A new one like `pattern`, which holds the edition and copies the scene.
Chapter *chapter_create(const Chapter *pattern);
// The same world from another moment on.
Chapter *chapter_restart(const Chapter *chapter, uint32_t tick, uint64_t seed);
// These two take NULL too.
Chapter *chapter_hold(Chapter *chapter);
void chapter_release(Chapter *chapter);

// At the world's start.
Sim *chapter_create_sim(const Chapter *chapter);
