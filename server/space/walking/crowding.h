// What a walker does about others who walk its way: it slows for the room ahead, not for the
// density all around, and bends toward where there is more room.
#pragma once

#include "space/walking/walker.h"

// Takes in what it saw on this tick.
void crowding_notice(const Walls *walls, const Walker *walker, const Avoidance *answer);
// The part of its speed that the room ahead allows.
float crowding_pace(const Walker *walker);
// A unit vector near `heading`, the one toward its target, that rounds a busy corner more widely.
Vec2 crowding_give_berth(const Walker *walker, Vec2 heading);
// Turns a unit vector toward the emptier side, but less so within a metre of where it is going.
Vec2 crowding_bend(const Walker *walker, Vec2 direction, float ahead_m);
