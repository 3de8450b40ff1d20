#include "space/grid.h"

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
        .bucket_of = MEMORY_NEW(uint32_t, count),
        .walker = MEMORY_NEW(uint32_t, padded),
        .x = MEMORY_NEW(float, padded),
        .y = MEMORY_NEW(float, padded),
        .velocity_x = MEMORY_NEW(float, padded),
        .velocity_y = MEMORY_NEW(float, padded),
        .radius_m = MEMORY_NEW(float, padded),
        .firmness = MEMORY_NEW(float, padded),
        .press_m = MEMORY_NEW(float, padded),
    };
}

void grid_free(Grid *grid)
{
    void *arrays[] = {
        grid->bucket_of, grid->bucket_starts, grid->holds,      grid->walker,     grid->x,
        grid->y,         grid->radius_m,      grid->velocity_x, grid->velocity_y, grid->firmness,
        grid->press_m};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
}

void grid_set_cell_size(Grid *grid, float cell_m)
{
    grid->cell_m = cell_m;
    grid->cells_per_m = 1 / cell_m;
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
    grid->holds = memory_resize(grid->holds, grid->bucket_count, sizeof *grid->holds);
}

void grid_sort(Grid *grid)
{
    uint32_t *starts = grid->bucket_starts;
    memset(starts, 0, (grid->bucket_count + 1) * sizeof *starts);
    for (uint32_t walker = 0; walker < grid->count; walker++) {
        starts[grid->bucket_of[walker]]++;
    }
    uint32_t total = 0;
    for (uint32_t bucket = 0, last = grid->bucket_count; bucket <= last; bucket++) {
        total += starts[bucket];
        starts[bucket] = total;
    }
    for (uint32_t walker = grid->count; walker-- > 0;) {
        grid->walker[--starts[grid->bucket_of[walker]]] = walker;
    }
}

uint8_t grid_holds_near(const Grid *grid, Vec2 point)
{
    Cell cell = grid_cell(grid, point);
    uint8_t holds = 0;
    for (uint32_t row = cell.row - 1; row <= cell.row + 1; row++) {
        const uint8_t *first = &grid->holds[grid_bucket(grid, (Cell){cell.column - 1, row})];
        holds |= first[0] | first[1] | first[2];
    }
    return holds;
}
