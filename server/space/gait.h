// One walker's tick: the velocity that it would like, and what follows from the one that it gets.
#pragma once

#include "space/walker.h"

typedef struct {
    Vec2 heading;     // a unit vector along its way, or zero if it has none
    float pace_mps;   // how fast it means to go
    float distance_m; // to its target
} Intent;

// Writes all of the avoider but its slot.
void gait_intend(const Surroundings *around, const Walker *walker, Intent *intent,
                 Avoider *avoider);
void gait_move(const Surroundings *around, const Walker *walker, const Intent *intent,
               const Avoidance *answer);
// Ends its walk. It comes to rest over the next ticks.
void gait_halt(const Walker *walker);
// Stops it dead for so many ticks.
void gait_fix(const Walker *walker, uint8_t ticks);
// Turns a tick's worth toward the asked facing. Returns whether it has got there.
bool gait_turn(const Walker *walker);
