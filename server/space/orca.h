// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha): each neighbour and
// each wall rules out a half-plane of velocities, and a walker takes the allowed velocity nearest
// to the one that it wants. Where none is allowed, people's half-planes give; walls' never do.
#pragma once

#include "space/grid.h"
#include "space/walls.h"

// Of two who would collide, each does half of the avoiding, plus the other's lead in firmness.
#define FIRMNESS_WALKING 0.0f
#define FIRMNESS_RIGHT_OF_WAY 0.25f
#define FIRMNESS_STANDING 0.48f
#define FIRMNESS_FIXED 2.0f

// One walker's question. The rest of its body is in the grid.
typedef struct {
    uint32_t slot;
    Vec2 wanted;
    Vec2 headway; // toward its target: for each metre that someone is ahead, it leaves them this
                  // much
    float top_speed_mps;
    float horizon_s;     // how far ahead it minds collisions
    float wall_radius_m; // with a tick's travel, at most WALLS_REACH_M
} Avoider;

// Room for one walker's half-planes: `normal . velocity >= least - slack * give`.
typedef struct {
    float *normal_x;
    float *normal_y;
    float *least;
    float *give;
    uint32_t count;
} HalfPlanes;

typedef struct {
    const Grid *grid;
    const Walls *walls;
    HalfPlanes people; // each array holds ORCA_ROOM(grid->count)
} Orca;

#define ORCA_ROOM(walkers) ((size_t)(walkers) + (size_t)GRID_SPANS * GRID_PADDING)

typedef Vec2 OrcaSolver(Orca *orca, const Avoider *avoider);

// orca.c is compiled once for each.
OrcaSolver orca_solve_scalar;
OrcaSolver orca_solve_avx2;
