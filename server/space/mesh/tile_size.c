#include "space/mesh/tile_size.h"

#include "base/memory.h"
#include "space/mesh/raster.h"

enum {
    // A factor of two apart, so that every pitch has a multiple or a near divisor between them.
    SMALLEST_TILE_CELLS = 160,
    LARGEST_TILE_CELLS = 320,
    USUAL_TILE_CELLS = 256,
    // These many obstacles show a pattern as well as all of them do.
    MOST_SAMPLES = 4096,
    SEEN_BITS = 1 << 18,
};

// An obstacle's bounds, in whole cells.
typedef struct {
    uint32_t west;
    uint32_t south;
    uint32_t width;
    uint32_t depth;
} Footprint;

// The offset keeps round figures away from where rounding could tip them.
static uint32_t whole_cells(float metres)
{
    return (uint32_t)clamp_float(metres / RASTER_CELL_M + 0.37f, 0, UINT16_MAX);
}

static Footprint footprint_of(Box box)
{
    return (Footprint){whole_cells(box.low.x), whole_cells(box.low.y),
                       whole_cells(box.high.x - box.low.x), whole_cells(box.high.y - box.low.y)};
}

// About how many footprints differ in size, or in their place within a tile.
static uint32_t count_distinct(const Footprint *footprints, uint32_t count, uint32_t side)
{
    uint8_t seen[SEEN_BITS / 8] = {0};
    uint32_t distinct = 0;
    for (const Footprint *print = footprints; print < footprints + count; print++) {
        uint64_t place = print->west % side * side + print->south % side;
        Random hash = {place << 32 | print->width << 16 | print->depth};
        uint32_t bit = random_below(&hash, SEEN_BITS);
        distinct += !(seen[bit / 8] >> bit % 8 & 1);
        seen[bit / 8] |= 1 << bit % 8;
    }
    return distinct;
}

uint32_t tile_size_choose(const Ground *ground)
{
    uint32_t count = min_u32(ground->obstacle_count, MOST_SAMPLES);
    Footprint *footprints = MEMORY_NEW(Footprint, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t sample = (uint64_t)i * ground->obstacle_count / count;
        footprints[i] = footprint_of(ground->obstacles[sample].polygon.bounds);
    }
    uint32_t best = USUAL_TILE_CELLS;
    // A small gain is chance, and should not lay the tiles out anew after every edit.
    uint32_t fewest = count_distinct(footprints, count, best) * 3 / 4;
    for (uint32_t side = LARGEST_TILE_CELLS; side >= SMALLEST_TILE_CELLS; side--) {
        uint32_t distinct = count_distinct(footprints, count, side);
        if (distinct < fewest) {
            fewest = distinct;
            best = side;
        }
    }
    free(footprints);
    return best;
}
