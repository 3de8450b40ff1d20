// Decides which cells of a navmesh tile a person's centre may be in. Distances to the exact walls
// decide, so a wall blocks however thin it is and a door is as wide at any angle.
#pragma once

#include "space/mesh/walls.h"

#define RASTER_CELL_M 0.125f
// A gap no wider than a body is closed; one of 0.8 m keeps two cells.
#define RASTER_CLEARANCE_M (BODY_RADIUS_M + 0.01f)

typedef struct {
    Vec2 low;         // the corner of the first cell
    uint32_t side;    // in cells
    Bucket obstacles; // at least those within RASTER_CLEARANCE_M of the square
} RasterSquare;

// Writes side * side cells, row by row: 1 for free, else 0.
void raster_fill(const Ground *ground, RasterSquare square, uint8_t *cells);
