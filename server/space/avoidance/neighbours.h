// Lists whom the walker in each lane heeds.
#pragma once

#include "space/avoidance/grid.h"
#include "space/avoidance/simd.h"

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

// The circle in which a walker heeds others. It is no wider than a cell.
typedef struct {
    Vec2 centre;
    float range_m;
    Vicinity vicinity;
} Heed;

// Someone on the move sees further ahead than behind. Someone who stands minds only who may touch.
static inline Heed heed_of(const Grid *grid, uint32_t slot)
{
    const Figure *figure = &grid->figures[slot];
    Vec2 centre = vec2_along(figure->position, figure->heading, HEED_LEAD_M);
    float range_m = figure->firmness < FIRMNESS_STANDING ? grid->cell_m : grid_touch_m(grid, slot);
    return (Heed){centre, range_m, grid_vicinity(grid, centre)};
}

// Returns MOST_NEIGHBOURS if it had to stop short.
static inline uint32_t list_within(uint32_t *slots, const Grid *grid, uint32_t own_slot,
                                   const Heed *heed)
{
    uint32_t *end = slots;
    for (uint32_t row = 0; row < GRID_SPANS; row++) {
        Span span = heed->vicinity.rows[row];
        // Scanning an empty span costs less than guessing wrongly whether it is one.
        do {
            Vectors offset = {lanes_load(grid->x + span.start) - heed->centre.x,
                              lanes_load(grid->y + span.start) - heed->centre.y};
            uint32_t bits = lanes_bits(vectors_dot(offset, offset) < heed->range_m * heed->range_m);
            bits &= (1U << min_u32(span.end - span.start, LANES)) - 1;
            bits &= ~(1U << min_u32(own_slot - span.start, LANES));
            end = lanes_list(end, bits, span.start);
            if (end >= slots + MOST_NEIGHBOURS) {
                return MOST_NEIGHBOURS;
            }
            span.start += LANES;
        } while (span.start < span.end);
    }
    return (uint32_t)(end - slots);
}

static inline uint32_t list_heeded(uint32_t *slots, const Grid *grid, uint32_t slot, Heed *heed)
{
    for (int narrowings = 0;; narrowings++) {
        uint32_t count = list_within(slots, grid, slot, heed);
        if (count < MOST_NEIGHBOURS || narrowings == MOST_NARROWINGS) {
            return count;
        }
        Vec2 position = grid->figures[slot].position;
        *heed = (Heed){position, heed->range_m * NARROWING, grid_vicinity(grid, position)};
    }
}

// Shorter lists are filled up with the walker's own slot.
static inline void neighbours_find(Neighbours *neighbours, const Grid *grid,
                                   const uint32_t slots[LANES])
{
    Heed heeds[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        heeds[lane] = heed_of(grid, slots[lane]);
    }
    uint32_t counts[LANES];
    uint32_t longest = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        counts[lane] = list_heeded(neighbours->slots[lane], grid, slots[lane], &heeds[lane]);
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
