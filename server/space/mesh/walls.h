// The exact edges of the obstacles and of the ground, in a grid. The navmesh only approximates
// them, so whatever must be exact (touching, sliding, seeing) is asked here.
#pragma once

#include "base/scalar.h"
#include "model/ground.h"
#include "space/mesh/buckets.h"

// Half the width of the person for whom the ground is laid out.
#define BODY_RADIUS_M 0.25f
// A cell lists every wall this near to it, so one look-up finds all the walls around a point.
#define WALLS_REACH_M 1.5f
#define WALLS_CELL_M 2.0f

typedef struct {
    Vec2 start;
    Vec2 along; // a unit vector
    float length_m;
    uint32_t obstacle; // NONE for the edge of the ground
} Wall;

typedef struct {
    const Ground *ground;
    Wall *all;
    uint32_t columns;
    uint32_t rows;
    // Cells along one wall share a list, so that the lists fit in a cache and a line that runs
    // along the wall tests it once.
    uint32_t *cells; // where each one's list starts
    IdArray lists;   // each is a count, and then so many walls
} Walls;

// Indexes into Walls.all.
typedef Bucket WallList;

Walls walls_build(const Ground *ground);
void walls_free(Walls *walls);

static inline uint32_t walls_cell(float metres, uint32_t cells)
{
    return (uint32_t)clamp_float(metres / WALLS_CELL_M, 0, (float)(cells - 1));
}

// At least the walls within WALLS_REACH_M.
static inline WallList walls_near(const Walls *walls, Vec2 point)
{
    uint32_t cell =
        walls_cell(point.y, walls->rows) * walls->columns + walls_cell(point.x, walls->columns);
    const uint32_t *list = &walls->lists.items[walls->cells[cell]];
    return (WallList){list + 1, list[0]};
}

// From the wall's nearest point to `point`.
static inline Vec2 wall_offset(const Wall *wall, Vec2 point)
{
    Vec2 offset = vec2_sub(point, wall->start);
    float along_m = clamp_float(vec2_dot(offset, wall->along), 0, wall->length_m);
    return vec2_along(offset, wall->along, -along_m);
}

// The distance to the nearest wall, up to WALLS_REACH_M. `away`, if given, points away from it.
float walls_clearance(const Walls *walls, Vec2 point, Vec2 *away);
// Moves a point outside the obstacles to where a disc fits, as far as there is room.
Vec2 walls_push_out(const Walls *walls, Vec2 point, float radius_m);
// How far a disc of up to 0.5 m in radius slides along a unit vector. A wall that it already
// touches stops it only if it would get nearer.
float walls_run(const Walls *walls, Vec2 from, Vec2 direction, float most_m, float radius_m);
// Whether such a disc slides all the way.
bool walls_let_pass(const Walls *walls, Vec2 from, Vec2 to, float radius_m);
// Whether a person walks straight there without squeezing. `to` may be close to a wall.
bool walls_leave_way(const Walls *walls, Vec2 from, Vec2 to);
// As navigator_can_see.
bool walls_let_see(const Walls *walls, Vec2 from, Vec2 to, float eye_m);
