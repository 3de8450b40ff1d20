// The open ends of a search, cheapest first: a binary heap.
#pragma once

#include "base/array.h"

#include <string.h>

// The cost is in the upper half of an entry and the id in the lower, so one comparison orders two
// entries and leaves no ties.
typedef ARRAY(uint64_t) Frontier;

static inline void frontier_lift(uint64_t *entries, uint32_t hole, uint64_t entry)
{
    for (; hole > 0 && entries[(hole - 1) / 2] > entry; hole = (hole - 1) / 2) {
        entries[hole] = entries[(hole - 1) / 2];
    }
    entries[hole] = entry;
}

// One frontier holds either whole costs or floats.
static inline void frontier_push_whole(Frontier *frontier, uint32_t cost, uint32_t id)
{
    ARRAY_RESERVE(frontier, frontier->count + 1);
    frontier_lift(frontier->items, frontier->count++, (uint64_t)cost << 32 | id);
}

static inline uint32_t frontier_first_cost(const Frontier *frontier)
{
    return (uint32_t)(frontier->items[0] >> 32);
}

static inline uint32_t frontier_first_id(const Frontier *frontier)
{
    return (uint32_t)frontier->items[0];
}

// The cost is not negative: such floats are ordered as their bits are.
static inline void frontier_push(Frontier *frontier, float cost, uint32_t id)
{
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    frontier_push_whole(frontier, bits, id);
}

// The hole sinks to the bottom without a branch to mispredict, and the last entry rises from there.
static inline uint32_t frontier_pop(Frontier *frontier)
{
    uint64_t *entries = frontier->items;
    uint32_t id = frontier_first_id(frontier);
    uint32_t count = --frontier->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += entries[child + 1] < entries[child];
        entries[hole] = entries[child];
        hole = child;
    }
    frontier_lift(entries, hole, entries[count]);
    return id;
}
