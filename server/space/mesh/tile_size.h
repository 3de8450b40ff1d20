// Tiles repeat only if they keep step with the blocks of a city, so the ground sets their size.
#pragma once

#include "model/ground.h"

// The side of a tile, in cells of the raster.
uint32_t tile_size_choose(const Ground *ground);
