// Keeps a walker's target on the way to its goal.
#pragma once

#include "space/walker.h"

// Plans a route, or bends the end of the present one. Returns false if the point is walled off.
bool route_set(const Surroundings *around, const Walker *walker, Vec2 point);
// Passes corners, and plans again for a walker who has been carried off its way. Returns false if
// no way is left.
bool route_follow(const Surroundings *around, const Walker *walker);
