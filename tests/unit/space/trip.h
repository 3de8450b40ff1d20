// Random trips over a terrain, and how far a walker really goes on them.
#pragma once

#include "space/terrain.h"

typedef struct {
    Vec2 from;
    Vec2 to;
} Trip;

// Between two points, clear of the walls and joined by a walk, that are so far apart.
Trip trip_pick(const Terrain *terrain, Navigator *navigator, float least_m, float most_m,
               Random *random);
// Sends a lone walker, and adds up its steps and what is left when it arrives. INFINITY if it does
// not.
float trip_walk_m(const Terrain *terrain, Trip trip);
