#include "base/sparse.h"

static const uint32_t empty_page[SPARSE_PAGE_IDS];

Sparse sparse_make(Arena *arena, uint32_t count)
{
    uint32_t page_count = count / SPARSE_PAGE_IDS + 1;
    Sparse table = {ARENA_NEW(arena, const uint32_t *, page_count)};
    for (uint32_t i = 0; i < page_count; i++) {
        table.pages[i] = empty_page;
    }
    return table;
}

void sparse_set(Sparse table, Arena *arena, uint32_t number, uint32_t id)
{
    const uint32_t **page = &table.pages[number / SPARSE_PAGE_IDS];
    uint32_t *own =
        *page == empty_page ? ARENA_NEW(arena, uint32_t, SPARSE_PAGE_IDS) : (uint32_t *)*page;
    own[number % SPARSE_PAGE_IDS] = id + 1;
    *page = own;
}

uint32_t sparse_next(Sparse table, uint32_t number, uint32_t count)
{
    while (number < count && sparse_get(table, number) == NONE) {
        bool is_empty = table.pages[number / SPARSE_PAGE_IDS] == empty_page;
        number += is_empty ? SPARSE_PAGE_IDS - number % SPARSE_PAGE_IDS : 1;
    }
    return min_u32(number, count);
}
