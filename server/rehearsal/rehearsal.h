// Plays an arc on many seeds at once. Each starts with the world, before its first tick, and ends
// just where `walkon run --arc` does.
#pragma once

#include "rehearsal/review.h"

enum {
    REHEARSAL_USUAL_SEEDS = 20
};

// Called from any thread, at every tick and after every seed. False stops the rehearsal.
typedef bool RehearsalListener(void *context, uint32_t played_count, uint32_t seed_count);

typedef struct {
    const Model *model;
    const Terrain *terrain;
    const Arc *arc;
    uint64_t first_seed;
    uint32_t seed_count;
    uint32_t most_ticks; // a longer run has failed
    uint32_t thread_count;
    RehearsalListener *listener; // or NULL
    void *context;
} Rehearsal;

// The same for any number of threads, unless it is stopped.
Review rehearsal_run(const Rehearsal *rehearsal);
