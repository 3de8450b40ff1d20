// A walker's tick: the velocity that it would like, and what follows from the one that it gets.
#pragma once

#include "space/walking/walker.h"

enum {
    BATCH_WALKERS = 32
};

typedef struct {
    Vec2 heading;     // a unit vector along its way, or zero if it has none
    Vec2 course;      // the same, bent round other people
    float pace_mps;   // how fast it means to go
    float distance_m; // to its target
} Intent;

// One walker's tick is a long chain of roots and divisions. Taking a batch through it stage by
// stage lets the processor work on several chains at once.
typedef struct {
    uint32_t count;
    Walker walkers[BATCH_WALKERS];
    Intent intents[BATCH_WALKERS];
    Avoider avoiders[BATCH_WALKERS];
    Avoidance answers[BATCH_WALKERS];
} WalkerBatch;

// Writes the intents, and all of the avoiders but their slots.
void gait_intend(const Surroundings *around, WalkerBatch *batch);
// Acts on the answers.
void gait_move(const Surroundings *around, const WalkerBatch *batch);
// Ends its walk. It comes to rest over the next ticks.
void gait_halt(const Walker *walker);
// Stops it dead for so many ticks.
void gait_fix(const Walker *walker, uint8_t ticks);
// Turns a tick's worth toward the asked facing. Returns whether it has got there.
bool gait_turn(const Walker *walker);
