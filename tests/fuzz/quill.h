// What the parts of the inventor share.
#pragma once

#include "fuzz/inventor.h"

#define WRITE(...) text_printf(&inventor->text, __VA_ARGS__)
#define BELOW(bound) random_below(&inventor->random, (uint32_t)(bound))
#define ANY_OF(...) \
    quill_any_of(inventor, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

enum {
    WIDTH_M = 24,
    DEPTH_M = 18,
    // Event n has the roles of event n % EVENT_SHAPES.
    EVENT_SHAPES = 7,
};

static inline const char *quill_any_of(Inventor *inventor, const char *const *words, size_t count)
{
    return words[BELOW(count)];
}

static inline void quill_point(Inventor *inventor)
{
    WRITE("[%u, ", BELOW(WIDTH_M));
    WRITE("%u]", BELOW(DEPTH_M));
}

// inventor.c
// A request that plays an arc of its own.
void quill_arc(Inventor *inventor);
// inventor_minds.c
void quill_seen(Inventor *inventor);
// The sections `palette`, `feelings`, `reactions` and `episodes`.
void quill_minds(Inventor *inventor);
// A possession, a walk, a gesture or what an engine asks for.
void quill_play(Inventor *inventor);
