// Finds short ways across a navmesh, at any angle. It spreads like light: a beam from the start
// passes from polygon to polygon, and each corner that it grazes sends a beam into its own shadow.
// Lengths are thus those of real walks, whatever the size and shape of the polygons.
#pragma once

#include "space/paths/hubs.h"

typedef struct Pathfinder Pathfinder;

typedef struct {
    const Vec2 *items;
    uint32_t count;
    bool is_complete; // the last is the goal
} Corners;

typedef struct {
    uint32_t vertex;
    float length_m;
} VertexDistance;

typedef ARRAY(VertexDistance) VertexDistances;

// Without hubs it can only flood.
Pathfinder *pathfinder_create(const Navmesh *mesh, const Hubs *hubs);
void pathfinder_free(Pathfinder *finder);

// The corners after `from` on the way to `to`, which is in the same region. A long way may be cut
// short once it has `enough` of them. They last until the next route.
Corners pathfinder_route(Pathfinder *finder, MeshSpot from, MeshSpot to, uint32_t enough);
// Replaces `found` with the vertices that are within a walk of some length from one of them.
void pathfinder_flood(Pathfinder *finder, uint32_t vertex, float within_m, VertexDistances *found);
