// Keeps a walker's target on the way to its goal.
#pragma once

#include "space/walking/walker.h"

// Goes straight, or bends the end of the present route, or else leaves the walker wanting a route.
// Returns false if the point is walled off.
bool route_set(const Surroundings *around, const Walker *walker, Vec2 point);
// The only one of these that searches. Returns false if there is no way.
bool route_plan(const Surroundings *around, const Walker *walker);
// Passes corners. One who runs out of them, or has been carried off its way, wants a new route.
void route_follow(const Surroundings *around, const Walker *walker);
