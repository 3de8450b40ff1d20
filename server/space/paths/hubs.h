// Estimates the length of any walk without a search. Hubs are vertices of the navmesh, spread
// evenly over it; a table holds the walk between every two, and each vertex knows the hubs around
// it.
#pragma once

#include "space/mesh/navmesh.h"

typedef struct {
    uint32_t hub;
    float length_m;
} Spoke;

typedef ARRAY(Spoke) Spokes;

typedef struct {
    uint32_t count;
    float spacing_m;  // no vertex is further from a hub, except in regions too small to need any
    float *between_m; // count * count
    Spoke *spokes;
    uint32_t *spoke_starts; // by vertex, with one more for the end
} Hubs;

// The length of a walk lies between these.
typedef struct {
    float least_m;
    float most_m;
} Bracket;

// What the hubs know about the way to one goal.
typedef struct {
    const Hubs *hubs;
    Spokes spokes;  // the goal's
    Bracket *rests; // by hub; zeroes until it is asked for
} Compass;

Hubs hubs_build(const Navmesh *mesh, Workers *workers);
void hubs_free(Hubs *hubs);

Compass compass_create(const Hubs *hubs);
void compass_free(Compass *compass);
void compass_aim(Compass *compass, const Navmesh *mesh, MeshSpot goal);
// A guess at the walk from a vertex to the goal, which errs on the short side when the goal is
// near. It is 0 in a region without hubs.
float compass_rest_m(Compass *compass, uint32_t vertex);
