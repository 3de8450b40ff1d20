// What a walker does about people who stand still. Avoidance alone would stop it in the hollow
// between two of them, and would never tell it that its goal is taken.
#pragma once

#include "space/walking/walker.h"

// The unit vector nearest to `direction` that leads past those who stand within `ahead_m`. It keeps
// to the side that it first chose. One who asks for room goes round only those who are fixed.
Vec2 standers_go_round(const Surroundings *around, const Walker *walker, Vec2 direction,
                       float ahead_m);
// Whether people stand on the walk's end, and the walker has come up behind them.
bool standers_fill_goal(const Surroundings *around, const Walker *walker);
