// Estimates from the task in which nothing is ever undone: the additive heuristic, and the FF
// heuristic that is read off it. They go by weights, which follow costs but are small and never 0,
// because greedy search loses its way among free actions and widely spread costs.
#pragma once

#include "base/frontier.h"
#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"

enum {
    RELAXED_HARMLESS = UINT16_MAX // the greatest rank of an action that spoils nothing
};

typedef struct {
    uint32_t unmet_count;
    uint32_t sum; // its weight, and the distances of the needs that are met
} ActionTally;

// The actions of the relaxed plan that need a fact.
typedef struct {
    uint32_t count;
    uint32_t soonest; // the least of their sums
} Demand;

typedef struct {
    const GroundTask *task;
    Meter *meter;
    ActionTally *blank_tallies; // by action
    ActionTally *tallies;
    uint32_t *distances;  // by fact; NONE if it is out of reach
    uint32_t *supporters; // by fact
    Frontier queue;
    IdArray plan;
    bool *is_planned; // by action
    Demand *demands;  // by fact
} Relaxed;

void relaxed_init(Relaxed *relaxed, const GroundTask *task, Meter *meter);
void relaxed_free(Relaxed *relaxed);

// Sets the distances, as far as that of `last_fact`. With NONE, it sets them all.
void relaxed_explore(Relaxed *relaxed, const uint64_t *state, uint32_t last_fact);
// Sets `plan` and what follows it, and returns the plan's weight. At a dead end it returns NONE,
// and leaves all the distances set.
uint32_t relaxed_estimate(Relaxed *relaxed, const uint64_t *state);

// Of an action of the plan: the less, the sooner it should be taken. It is by how many needs of the
// others it would spoil, and then by how soon they have a use for it.
uint32_t relaxed_rank(const Relaxed *relaxed, uint32_t action);

static inline uint32_t relaxed_weight(const Relaxed *relaxed, uint32_t action)
{
    return relaxed->blank_tallies[action].sum;
}
