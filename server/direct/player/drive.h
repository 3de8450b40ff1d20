// An actor whose place an engine gives.
#pragma once

#include "logic/scene.h"

STATE_BEGIN
// What the engine said last.
typedef struct {
    Vec2 at;
    Vec2 velocity;
    Vec2 facing; // zero if it follows from the velocity
    uint32_t has_velocity;
    uint32_t tick;      // in which it takes effect
    SymbolId clip;      // or NONE
    uint32_t clip_tick; // in which that began
} Drive;
STATE_END

// Call just before the walkers' step.
void drive_move(Scene *scene, ObjectId actor, const Drive *drive);
