// One walker's tick: the velocity that it would like, and what follows from the one that it gets.
#pragma once

#include "space/walker.h"

typedef struct {
    Avoider avoider;
    Vec2 heading;     // a unit vector along its way, or zero if it has none
    float pace_mps;   // how fast it would go with nobody about
    float distance_m; // to its target
} Intent;

// Writes all of the intent but its slot.
void gait_intend(const Surroundings *around, const Walker *walker, Intent *intent);
void gait_move(const Walker *walker, const Intent *intent, Vec2 velocity);
// Turns a tick's worth toward the asked facing. Returns whether it has got there.
bool gait_turn(const Walker *walker);
bool gait_has_arrived(const Surroundings *around, const Walker *walker);
// Call once a tick.
bool gait_gives_up(const Surroundings *around, const Walker *walker);
