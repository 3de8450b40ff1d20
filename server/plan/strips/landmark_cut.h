// The landmark-cut heuristic, which never overestimates. It finds a set of actions of which every
// plan needs one, counts the cheapest, takes that much off them all, and goes round again.
#pragma once

#include "base/frontier.h"
#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"

typedef struct {
    uint32_t unmet_count;
    uint32_t hardest_need;
    uint32_t cost; // what no landmark has counted
} Remainder;

typedef struct {
    const GroundTask *task;
    Meter *meter;
    Remainder *blank_remainders; // by action
    Remainder *remainders;
    uint32_t *depths; // by fact: the max heuristic
    bool *is_in_zone; // by fact: the goal follows from it for nothing
    bool *is_in_cut;  // by action
    IdArray zone;
    IdArray cut;
    Frontier queue;
} LandmarkCut;

void landmark_cut_init(LandmarkCut *cutter, const GroundTask *task, Meter *meter);
void landmark_cut_free(LandmarkCut *cutter);
// Stops at `enough`, which it also returns at a dead end. Otherwise a plan that starts with some
// action costs at least the estimate and that action's remaining cost.
uint64_t landmark_cut_estimate(LandmarkCut *cutter, const uint64_t *state, uint64_t enough);
