// Everyone's body as it was at the start of the tick, sorted by place with an array for each
// field, so that neighbours lie side by side in memory. It follows from the walkers' state.
#pragma once

#include "base/ids.h"
#include "base/vec2.h"
#include "space/scalar.h"

enum {
    // Each field can be read this far past its end, by a whole vector.
    GRID_PADDING = 8,
    GRID_SPANS = 3,
};

// What a bucket holds.
enum {
    HOLDS_MOVER = 1,
    HOLDS_STANDER = 2,
};

typedef struct {
    uint32_t start;
    uint32_t end;
} Span;

// The slots of the three rows of three cells around a point, and maybe of some far away.
typedef struct {
    Span rows[GRID_SPANS];
} Vicinity;

typedef struct {
    uint32_t count;
    float cell_m;
    float cells_per_m;
    Vec2 ground_size;
    // Rows of cells share buckets where there are far more cells than walkers, so that the cost of
    // sorting follows the walkers and not the ground.
    uint32_t row_stride;
    uint32_t row_mask;
    uint32_t bucket_count;

    uint32_t *bucket_of;     // by walker
    uint32_t *bucket_starts; // the first slot of each bucket, with one more for the end
    uint8_t *holds;          // by bucket

    // By slot.
    uint32_t *walker;
    float *x;
    float *y;
    float *velocity_x;
    float *velocity_y;
    float *radius_m;
    float *firmness;
    float *press_m;
} Grid;

typedef struct {
    uint32_t column;
    uint32_t row;
} Cell;

Grid grid_create(uint32_t count, Vec2 ground_size);
void grid_free(Grid *grid);
// Cells must be as wide as the distance at which walkers heed each other.
void grid_set_cell_size(Grid *grid, float cell_m);
// Fills `walker` and `bucket_starts` from `bucket_of`. A bucket's walkers stay in order.
void grid_sort(Grid *grid);

// Cells count from 1, so that each has neighbours on every side.
static inline Cell grid_cell(const Grid *grid, Vec2 point)
{
    return (Cell){1 + (uint32_t)(clamp_float(point.x, 0, grid->ground_size.x) * grid->cells_per_m),
                  1 + (uint32_t)(clamp_float(point.y, 0, grid->ground_size.y) * grid->cells_per_m)};
}

static inline uint32_t grid_bucket(const Grid *grid, Cell cell)
{
    return ((cell.row * grid->row_stride) & grid->row_mask) + cell.column;
}

// The slots of `columns` cells of a row.
static inline Span grid_span(const Grid *grid, Cell first, uint32_t columns)
{
    const uint32_t *starts = &grid->bucket_starts[grid_bucket(grid, first)];
    return (Span){starts[0], starts[columns]};
}

static inline Vicinity grid_vicinity(const Grid *grid, Vec2 point)
{
    Cell cell = grid_cell(grid, point);
    Vicinity vicinity;
    for (uint32_t i = 0; i < GRID_SPANS; i++) {
        vicinity.rows[i] = grid_span(grid, (Cell){cell.column - 1, cell.row - 1 + i}, 3);
    }
    return vicinity;
}

// What the buckets of a point's vicinity hold between them.
uint8_t grid_holds_near(const Grid *grid, Vec2 point);
