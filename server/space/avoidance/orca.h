// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha): each neighbour and
// each wall rules out a half-plane of velocities, and a walker takes the allowed velocity nearest
// to the one that it wants. Where none is allowed, people's half-planes give; walls' never do.
#pragma once

#include "space/avoidance/grid.h"
#include "space/mesh/walls.h"

// One walker's question. The rest of its body is in the grid.
typedef struct {
    Vec2 wanted;
    float top_speed_mps;
    float horizon_s;     // how far ahead it minds collisions
    float wall_radius_m; // with a tick's travel, at most WALLS_REACH_M
    float wall_gap_m;    // no wall is nearer
    float momentum;      // the part of its velocity that it keeps when shoved; 0 if it resists
    uint32_t slot;
} Avoider;

// The answer, and what the walker saw ahead while finding it.
typedef struct {
    Vec2 velocity;
    float crowding;     // those who go its way, each weighed by how squarely they are in front
    float lopsidedness; // how much more crowded the left is than the right
    float wall_gap_m;   // no wall is nearer, before the walker moves
    bool meets_stander;
} Avoidance;

typedef void OrcaSolver(const Grid *grid, const Walls *walls, const Avoider *avoiders,
                        uint32_t count, Avoidance *answers);

// orca.c is compiled once for each.
OrcaSolver orca_solve_scalar;
OrcaSolver orca_solve_avx2;
