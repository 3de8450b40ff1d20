// Lists whom the walker in each lane heeds.
#pragma once

#include "space/grid.h"
#include "space/lanes.h"

// In a crush, a walker narrows its range by this factor until those within it fit the list.
#define NARROWING 0.7f

enum {
    MOST_NEIGHBOURS = 96,
    MOST_NARROWINGS = 8,
};

typedef struct {
    uint32_t slots[LANES][MOST_NEIGHBOURS + LANES];
    uint32_t longest;
} Neighbours;

// Lists the others in a circle no wider than a cell. Returns at least MOST_NEIGHBOURS if it had to
// stop short.
static inline uint32_t list_within(uint32_t *slots, const Grid *grid, uint32_t own_slot,
                                   Vec2 centre, float range_m)
{
    uint32_t *end = slots;
    Vicinity vicinity = grid_vicinity(grid, centre);
    for (uint32_t row = 0; row < GRID_SPANS; row++) {
        Span span = vicinity.rows[row];
        for (uint32_t first = span.start; first < span.end; first += LANES) {
            if (end >= slots + MOST_NEIGHBOURS) {
                return MOST_NEIGHBOURS;
            }
            Vectors offset = {lanes_load(grid->x + first) - centre.x,
                              lanes_load(grid->y + first) - centre.y};
            uint32_t bits = lanes_bits(vectors_dot(offset, offset) < range_m * range_m);
            bits &= (1U << min_u32(span.end - first, LANES)) - 1;
            bits &= ~(1U << min_u32(own_slot - first, LANES));
            end = lanes_list(end, bits, first);
        }
    }
    return min_u32((uint32_t)(end - slots), MOST_NEIGHBOURS);
}

// Someone on the move sees further ahead than behind. Someone who stands minds only who may touch.
static inline uint32_t list_heeded(uint32_t *slots, const Grid *grid, uint32_t slot)
{
    const Figure *figure = &grid->figures[slot];
    float range_m = figure->firmness < FIRMNESS_STANDING ? grid->cell_m : grid_touch_m(grid, slot);
    float lead_m = HEED_LEAD_M;
    uint32_t count = MOST_NEIGHBOURS;
    for (int i = 0; i <= MOST_NARROWINGS && count == MOST_NEIGHBOURS; i++) {
        Vec2 centre = vec2_along(figure->position, figure->heading, lead_m);
        count = list_within(slots, grid, slot, centre, range_m);
        range_m *= NARROWING;
        lead_m = 0;
    }
    return count;
}

// Shorter lists are filled up with the walker's own slot.
static inline void neighbours_find(Neighbours *neighbours, const Grid *grid,
                                   const uint32_t slots[LANES])
{
    uint32_t counts[LANES];
    uint32_t longest = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        counts[lane] = list_heeded(neighbours->slots[lane], grid, slots[lane]);
        longest = max_u32(longest, counts[lane]);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t own_slot = slots[lane];
        uint32_t *end = neighbours->slots[lane] + counts[lane];
        do {
            for (int i = 0; i < LANES; i++) {
                *end++ = own_slot;
            }
        } while (end < neighbours->slots[lane] + longest);
    }
    neighbours->longest = longest;
}
