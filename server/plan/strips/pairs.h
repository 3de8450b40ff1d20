// Finds the pairs of facts that might be true together, as the h² heuristic does. It proves many a
// goal impossible whose states are too many to search, such as being in two places at once.
#pragma once

#include "plan/strips/meter.h"
#include "plan/strips/task.h"

enum {
    LIMIT_PAIRED_FACTS = 20000
};

typedef struct {
    const Task *task;
    Meter *meter;
    uint64_t *rows;       // for each fact, those that might be true with it
    uint64_t *attainable; // the facts that might be true at all
    uint64_t *after;      // scratch
} Pairs;

// About what it takes to finish.
uint64_t pairs_foresee_work(const Task *task);
void pairs_init(Pairs *pairs, const Task *task, Meter *meter);
void pairs_free(Pairs *pairs);
// One pass over the actions. PROGRESS_FOUND means only that the goal might be attainable, and
// PROGRESS_FINISHED proves that it is not.
Progress pairs_step(Pairs *pairs);
