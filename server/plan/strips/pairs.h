// Finds the pairs of facts that might be true together, as the h² heuristic does. It proves many a
// goal impossible whose states are too many to search, such as being in two places at once.
#pragma once

#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"

enum {
    LIMIT_PAIRED_FACTS = 20000
};

typedef struct {
    const GroundTask *task;
    Meter *meter;
    uint64_t *rows;       // for each fact, those that might be true with it
    uint64_t *attainable; // the facts that might be true at all
    uint64_t *after;      // scratch
} Pairs;

// About what it takes to finish.
uint64_t pairs_foresee_work(const GroundTask *task);
void pairs_init(Pairs *pairs, const GroundTask *task, Meter *meter);
void pairs_free(Pairs *pairs);
// One pass over the actions. SEARCH_FOUND means only that the goal might be attainable, and
// SEARCH_FINISHED proves that it is not.
SearchStatus pairs_step(Pairs *pairs);
