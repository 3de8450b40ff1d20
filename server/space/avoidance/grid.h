// Everyone's body as it was at the start of the tick, sorted by place, so that neighbours lie side
// by side in memory. It follows from the walkers' state.
#pragma once

#include "base/ids.h"
#include "base/scalar.h"
#include "base/vec2.h"

// Of two who would collide, each does half of the avoiding, plus the other's lead in firmness.
#define FIRMNESS_WALKING 0.0f
#define FIRMNESS_RIGHT_OF_WAY 0.25f
#define FIRMNESS_STANDING 0.48f
#define FIRMNESS_FIXED 2.0f

// Someone with right of way always asks for this much room. Between two of them it cancels out.
#define RIGHT_OF_WAY_PRESS_M 0.09f
#define MOST_PRESS_M 0.24f
// A walker heeds those in a circle whose centre is this far ahead of it, and whose radius is this
// much more than the width of the widest body.
#define HEED_LEAD_M 0.5f
#define HEED_GAP_M 1.25f
#define CHORE_BAND_M 8.0f

enum {
    // `x` and `y` can be read this far past their ends, by a whole vector.
    GRID_PADDING = 8,
    GRID_SPANS = 3,
};

// What others see of a walker. It is read four floats at a time.
typedef struct {
    Vec2 position;
    Vec2 velocity;
    Vec2 heading; // a unit vector along its way, or zero if it has none
    float radius_m;
    float firmness;
    float press_m; // how much more room than usual it asks of others
    Vec2 quirk;    // a hair's breadth, so that two on one spot still have a direction between them
} Figure;

typedef struct {
    uint32_t start;
    uint32_t end;
} Span;

// The slots of the three rows of three cells around a point, and maybe of some far away.
typedef struct {
    Span rows[GRID_SPANS];
} Vicinity;

typedef struct {
    uint32_t count; // of those who are present; there is room for all
    uint32_t tick;
    float widest_radius_m;
    float cell_m;
    float cells_per_m;
    Vec2 ground_size;
    // Rows of cells share buckets where there are far more cells than walkers, so that the cost of
    // sorting follows the walkers and not the ground.
    uint32_t row_stride;
    uint32_t row_mask;
    uint32_t bucket_count;
    uint32_t *bucket_starts; // the first slot of each bucket, with one more for the end

    // By slot.
    uint32_t *walker;
    uint32_t *next_bucket; // where the next sort puts it
    uint32_t *spare;       // for the sort
    uint32_t *spare_buckets;
    Figure *figures;
    float *x; // the positions again, for scanning
    float *y;
    Vec2 *places;      // of those who stand
    bool *is_stirring; // neither fixed nor at rest
} Grid;

typedef struct {
    uint32_t column;
    uint32_t row;
} Cell;

Grid grid_create(uint32_t count, Vec2 ground_size);
void grid_free(Grid *grid);
// Makes the cells as wide as the range at which walkers heed each other.
void grid_fit_cells(Grid *grid, float widest_radius_m);
// Orders `walker` by `next_bucket` and then by number, and fills `bucket_starts`. It is quickest
// when few have changed their bucket.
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

// For chores that are not done on every tick. Neighbours do them together, which the processor
// can foresee, and other bands of the ground on other ticks.
static inline bool grid_is_turn(const Grid *grid, Vec2 point, uint32_t every_ticks)
{
    return (grid->tick + (uint32_t)(point.y * (1 / CHORE_BAND_M))) % every_ticks == 0;
}

// Says where the walker in a slot is to be sorted to.
static inline void grid_file(const Grid *grid, uint32_t slot, Vec2 position)
{
    grid->next_bucket[slot] = grid_bucket(grid, grid_cell(grid, position));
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

// What is left to visit of a vicinity.
typedef struct {
    Vicinity vicinity;
    uint32_t row;
} Tour;

// The next slot, or NONE.
static inline uint32_t tour_next(Tour *tour)
{
    for (; tour->row < GRID_SPANS; tour->row++) {
        Span *span = &tour->vicinity.rows[tour->row];
        if (span->start < span->end) {
            return span->start++;
        }
    }
    return NONE;
}

// Whoever touches the walker in a slot, or asks it for room, is within this distance of it.
static inline float grid_touch_m(const Grid *grid, uint32_t slot)
{
    return grid->figures[slot].radius_m + grid->widest_radius_m + MOST_PRESS_M;
}

// Whether someone within that distance stirs.
bool grid_is_disturbed(const Grid *grid, uint32_t slot);
// Whether someone other than `walker` is held up within a cell's width of a point.
bool grid_has_held_up(const Grid *grid, Vec2 point, uint32_t walker);
