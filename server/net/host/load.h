// From the bytes of a world file to all that a simulation needs. Faults and warnings go to stderr.
#pragma once

#include "sim/sim.h"

enum {
    // As a number of threads: one for each core, within reason, or just one for a small world.
    LOAD_FITTING_THREADS = 0
};

// All zeroes is no world.
typedef struct {
    Model *model;
    Terrain *terrain;
    Workers *workers;
    uint32_t warning_count;
} LoadedWorld;

// Whether it succeeds or not, release the world with load_free.
bool load_world(const char *file_name, const char *bytes, size_t size, uint32_t thread_count,
                LoadedWorld *world);
// The same for a text that has been accepted before.
bool load_stored_world(const char *name, const char *text, uint32_t thread_count,
                       LoadedWorld *world);
void load_free(LoadedWorld *world);

// The threads for a world's ticks; NULL if it is better off with none.
Workers *load_create_workers(const Model *model, uint32_t thread_count);
// A traced simulation that ticks on the world's threads, and so only one at a time.
Sim *load_create_sim(const LoadedWorld *world, uint64_t seed);
