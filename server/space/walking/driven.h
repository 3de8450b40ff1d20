// Walkers whom something outside the simulation moves.
#pragma once

#include "space/walking/walker.h"

void driven_put(const Walker *walker, Vec2 at, Vec2 velocity, Vec2 facing);
// Holds all who may have to make room.
Box driven_way(const Body *body);
// It will neither swerve nor wait, so whoever it is about to hit starts aside before they would
// notice a walker.
void driven_warn(const Walls *walls, const Body *driven, Body *other);
// Takes the place of its step. Returns whether that ends a walk or a turn, and then with what news.
bool driven_step(const Walker *walker, WalkNews *news);
