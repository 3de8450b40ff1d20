// Runs a contender on a scene, and judges it by the positions alone.
#pragma once

#include "clock.h"
#include "contender.h"

typedef struct {
    const char *name;
    double ns_per_actor_tick; // processor time
    double toward_goal_mps;
    double overlaps_per_1000; // pairs more than 5 cm into each other, at an average moment
} Result;

// The number of actors that a benchmark was given as its one argument. Exits if it is not one.
uint32_t measure_read_count(int argc, char **argv, uint32_t fallback);

// Returns false if the contender cannot run here.
bool measure_run(const Contender *contender, const Scene *scene, Result *result);
