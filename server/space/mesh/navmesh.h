// The tiles joined into one mesh of convex polygons. It covers where a person's centre may be, to
// within about a cell of the raster.
#pragma once

#include "space/mesh/tiling.h"

// Edges run anticlockwise around their polygon, and those of one polygon are consecutive.
typedef struct {
    Vec2 start;
    uint32_t vertex; // at the start
    uint32_t next;
    uint32_t twin; // the same edge in the polygon beyond, or NONE at a wall
    uint32_t polygon;
} MeshEdge;

// Polygons that touch only at a point do not share a vertex there.
typedef struct {
    Vec2 point;
    // Along the walls that meet here: the free ground lies clockwise from the one to the other.
    Vec2 first_wall;
    Vec2 last_wall;
    uint32_t edge;  // the first of those that start here, clockwise
    bool is_corner; // whether a shortest way can bend around it
} MeshVertex;

typedef struct {
    uint32_t edge;   // its first
    uint32_t region; // a walk joins two polygons exactly when their regions are the same
} MeshPolygon;

typedef struct {
    ARRAY(MeshEdge) edges;
    ARRAY(MeshVertex) vertices;
    ARRAY(MeshPolygon) polygons;
    ARRAY(Box) regions; // their bounds
    Lattice lattice;
    Buckets nearby; // polygons, by square of the lattice
} Navmesh;

typedef struct {
    Vec2 point;
    uint32_t polygon;
    uint32_t region;
} MeshSpot;

typedef struct {
    uint32_t region; // or NONE for any
    // May be NULL.
    bool (*accepts)(const void *context, Vec2 point);
    const void *context;
} SpotFilter;

Navmesh navmesh_build(const Tiling *tiling);
void navmesh_free(Navmesh *mesh);

// Of the polygons' nearest spots within a distance, finds the nearest that the filter accepts.
bool navmesh_nearest(const Navmesh *mesh, Vec2 point, float within_m, SpotFilter filter,
                     MeshSpot *found);

// The next edge, clockwise, that starts at the same vertex. NONE after the last.
static inline uint32_t navmesh_turn(const Navmesh *mesh, uint32_t edge)
{
    const MeshEdge *here = &mesh->edges.items[edge];
    uint32_t next = here->twin == NONE ? NONE : mesh->edges.items[here->twin].next;
    return next == mesh->vertices.items[here->vertex].edge ? NONE : next;
}

// Positive when b lies to the left of a. Doubles hold these products exactly, so the sign is right.
static inline double navmesh_side(Vec2 a, Vec2 b)
{
    return (double)a.x * b.y - (double)a.y * b.x;
}
