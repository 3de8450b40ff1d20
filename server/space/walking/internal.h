// What all walkers together are made of; for the files that implement walkers.h.
#pragma once

#include "space/walking/route_queue.h"
#include "space/walking/step.h"

struct Walkers {
    Roster roster;
    RouteQueue queue;
    uint32_t ticks;

    const Terrain *terrain;
    Grid grid;
    Workers *workers;
    ARRAY(Stepper) steppers; // one for each worker; the first also serves between steps
    OrcaSolver *solve;
    IdArray routed;
    IdArray warned;
    ARRAY(WalkReport) reports;
};

static inline Walker walker_at(const Walkers *walkers, uint32_t id)
{
    return roster_walker(&walkers->roster, id);
}
