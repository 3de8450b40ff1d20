// Squares of one size that cover the ground, numbered row by row from the south-west.
#pragma once

#include "base/polygon.h"
#include "base/scalar.h"
#include "space/mesh/buckets.h"

typedef struct {
    float side_m;
    uint32_t columns;
    uint32_t rows;
} Lattice;

// A block of squares. The bounds are inclusive.
typedef struct {
    uint32_t west;
    uint32_t south;
    uint32_t east;
    uint32_t north;
} Squares;

static inline Lattice lattice_over(Vec2 size, float side_m)
{
    return (Lattice){side_m, (uint32_t)ceilf(size.x / side_m), (uint32_t)ceilf(size.y / side_m)};
}

static inline uint32_t lattice_count(Lattice lattice)
{
    return lattice.columns * lattice.rows;
}

// The squares within `margin_m` of a box. What is off the ground counts as on its edge.
static inline Squares lattice_squares(Lattice lattice, Box box, float margin_m)
{
    float last_column = (float)(lattice.columns - 1);
    float last_row = (float)(lattice.rows - 1);
    return (Squares){
        (uint32_t)clamp_float((box.low.x - margin_m) / lattice.side_m, 0, last_column),
        (uint32_t)clamp_float((box.low.y - margin_m) / lattice.side_m, 0, last_row),
        (uint32_t)clamp_float((box.high.x + margin_m) / lattice.side_m, 0, last_column),
        (uint32_t)clamp_float((box.high.y + margin_m) / lattice.side_m, 0, last_row),
    };
}

static inline void lattice_list(Lattice lattice, Squares squares, uint32_t id, Listings *listings)
{
    for (uint32_t row = squares.south; row <= squares.north; row++) {
        for (uint32_t column = squares.west; column <= squares.east; column++) {
            ARRAY_PUSH(listings, (Listing){row * lattice.columns + column, id});
        }
    }
}
