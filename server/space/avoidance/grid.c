#include "space/avoidance/grid.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_BUCKETS = 256
};

Grid grid_create(uint32_t count, Vec2 ground_size)
{
    size_t padded = (size_t)count + GRID_PADDING;
    return (Grid){
        .count = count,
        .ground_size = ground_size,
        .walker = MEMORY_NEW(uint32_t, count),
        .next_bucket = MEMORY_NEW(uint32_t, count),
        .spare = MEMORY_NEW(uint32_t, count),
        .spare_buckets = MEMORY_NEW(uint32_t, count),
        .figures = MEMORY_NEW(Figure, count),
        .x = MEMORY_NEW(float, padded),
        .y = MEMORY_NEW(float, padded),
        .places = MEMORY_NEW(Vec2, count),
        .is_stirring = MEMORY_NEW(bool, count),
    };
}

void grid_free(Grid *grid)
{
    void *arrays[] = {grid->bucket_starts, grid->walker,     grid->next_bucket, grid->spare,
                      grid->spare_buckets, grid->figures,    grid->x,           grid->y,
                      grid->places,        grid->is_stirring};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
}

void grid_fit_cells(Grid *grid, float widest_radius_m)
{
    grid->widest_radius_m = widest_radius_m;
    grid->cell_m = 2 * widest_radius_m + HEED_GAP_M;
    grid->cells_per_m = 1 / grid->cell_m;
    Cell last = grid_cell(grid, grid->ground_size);
    uint32_t columns = last.column + 2;
    uint32_t rows = last.row + 2;

    uint32_t shared = FEWEST_BUCKETS;
    while (shared < 2 * grid->count && shared < columns * rows) {
        shared *= 2;
    }
    // The buckets form a patch of the ground's own shape. The bounds keep the rows of one vicinity
    // from sharing any.
    float stride = sqrtf((float)shared * (float)columns / (float)rows);
    grid->row_stride = (uint32_t)clamp_float(stride, 3, (float)shared / 4);
    grid->row_mask = shared - 1;
    grid->bucket_count = shared + columns;
    grid->bucket_starts =
        memory_resize(grid->bucket_starts, grid->bucket_count + 1, sizeof *grid->bucket_starts);
}

// Sets each of `bucket_starts` to where its bucket ends.
static void find_bucket_ends(Grid *grid)
{
    const uint32_t *buckets = grid->next_bucket;
    uint32_t *ends = grid->bucket_starts;
    memset(ends, 0, (grid->bucket_count + 1) * sizeof *ends);
    for (uint32_t slot = 0, count = grid->count; slot < count; slot++) {
        ends[buckets[slot]]++;
    }
    uint32_t total = 0;
    for (uint32_t bucket = 0, last = grid->bucket_count; bucket <= last; bucket++) {
        total += ends[bucket];
        ends[bucket] = total;
    }
}

// Newcomers find their places by number, so that the order does not depend on the past.
static void order_within_buckets(uint32_t *walkers, const uint32_t *buckets, uint32_t count)
{
    for (uint32_t slot = 1; slot < count; slot++) {
        for (uint32_t at = slot;
             at > 0 && (buckets[at - 1] == buckets[at]) & (walkers[at - 1] > walkers[at]); at--) {
            uint32_t walker = walkers[at];
            walkers[at] = walkers[at - 1];
            walkers[at - 1] = walker;
        }
    }
}

void grid_sort(Grid *grid)
{
    uint32_t count = grid->count;
    const uint32_t *buckets = grid->next_bucket;
    uint32_t *starts = grid->bucket_starts;
    find_bucket_ends(grid);
    uint32_t *sorted = grid->spare;
    uint32_t *sorted_buckets = grid->spare_buckets;
    for (uint32_t slot = count; slot-- > 0;) {
        uint32_t bucket = buckets[slot];
        uint32_t walker = grid->walker[slot];
        uint32_t at = --starts[bucket];
        sorted_buckets[at] = bucket;
        sorted[at] = walker;
    }
    order_within_buckets(sorted, sorted_buckets, count);
    grid->spare = grid->walker;
    grid->walker = sorted;
    grid->spare_buckets = grid->next_bucket;
    grid->next_bucket = sorted_buckets;
}

bool grid_is_disturbed(const Grid *grid, uint32_t slot)
{
    Vec2 position = grid->figures[slot].position;
    float touch_m = grid_touch_m(grid, slot);
    Cell low = grid_cell(grid, vec2_sub(position, (Vec2){touch_m, touch_m}));
    Cell high = grid_cell(grid, vec2_add(position, (Vec2){touch_m, touch_m}));
    bool is_disturbed = false;
    for (Cell first = low; first.row <= high.row; first.row++) {
        Span span = grid_span(grid, first, high.column - low.column + 1);
        for (uint32_t other = span.start; other < span.end; other++) {
            Vec2 offset = {grid->x[other] - position.x, grid->y[other] - position.y};
            is_disturbed |=
                grid->is_stirring[other] & (vec2_dot(offset, offset) < touch_m * touch_m);
        }
    }
    return is_disturbed;
}

bool grid_has_held_up(const Grid *grid, Vec2 point, uint32_t walker)
{
    Tour tour = {grid_vicinity(grid, point)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        float usual_m = other->firmness == FIRMNESS_RIGHT_OF_WAY ? RIGHT_OF_WAY_PRESS_M : 0;
        if (other->press_m > usual_m && grid->walker[slot] != walker &&
            vec2_distance(other->position, point) < grid->cell_m) {
            return true;
        }
    }
    return false;
}
