// Someone who stands steps aside for whoever needs to get by, and then steps back. Otherwise a
// stream of people would carry them off, and a queue or an audience would lose its shape.
#pragma once

#include "space/walking/walker.h"

void standing_take_place(const Walker *walker, Vec2 place);
// The velocity that a standing walker would like. One who cannot get back to its place makes do
// with wherever it is from then on, so a packed group always comes to rest.
Vec2 standing_keep_place(const Surroundings *around, const Walker *walker);
