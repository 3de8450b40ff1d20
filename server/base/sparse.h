// A table from numbers to ids, for when there are many tables and each has few entries. Pages with
// no entry are shared, so that a lookup is two reads and no branch.
#pragma once

#include "base/arena.h"
#include "base/ids.h"

enum {
    SPARSE_PAGE_IDS = 64
};

typedef struct {
    const uint32_t **pages; // each id is one more than it stands for, so that 0 is NONE
} Sparse;

// Every number below `count` has NONE.
Sparse sparse_make(Arena *arena, uint32_t count);
void sparse_set(Sparse table, Arena *arena, uint32_t number, uint32_t id);
// The first number from `number` on that has an id; or `count`, which is the table's.
uint32_t sparse_next(Sparse table, uint32_t number, uint32_t count);

static inline uint32_t sparse_get(Sparse table, uint32_t number)
{
    return table.pages[number / SPARSE_PAGE_IDS][number % SPARSE_PAGE_IDS] - 1;
}
