// The parts of a step, each for a share of the walkers. A part writes only to its own walkers, its
// own slots and its own stepper, so threads may take shares in any order.
#pragma once

#include "space/walking/walker.h"

enum {
    // A share is at most this many neighbouring slots.
    STRETCH_SLOTS = 1024
};

// What one thread works with, and what it brings back.
typedef struct {
    Surroundings around;
    ARRAY(WalkReport) reports;
    IdArray askers; // who have come to want a route
} Stepper;

void step_plan(Stepper *stepper, const Walker *walker);
// Copies bodies into the grid. All must be shown before any stride is taken.
void step_show(const Stepper *stepper, const Roster *roster, Span slots);
// Turns and moves the walkers, and files them for the grid's next sort.
void step_take(Stepper *stepper, const Roster *roster, OrcaSolver *solve, Span slots);
