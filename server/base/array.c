#include "base/array.h"

#include "base/memory.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

void *array_grow(void *items, uint32_t *capacity, uint32_t wanted, size_t item_size)
{
    uint32_t roomy = *capacity < UINT32_MAX / 2 ? *capacity + *capacity / 2 : UINT32_MAX;
    *capacity = max_u32(max_u32(wanted, roomy), FIRST_CAPACITY);
    return memory_resize(items, *capacity, item_size);
}

void *array_set_count(void *items, uint32_t *count, uint32_t *capacity, uint32_t wanted,
                      size_t item_size)
{
    if (!items || wanted > *capacity) {
        items = array_grow(items, capacity, wanted, item_size);
    }
    if (wanted > *count) {
        memset((char *)items + *count * item_size, 0, (wanted - *count) * item_size);
    }
    *count = wanted;
    return items;
}

int array_compare_ids(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void array_sort_ids(IdArray *ids)
{
    if (ids->count > 1) {
        qsort(ids->items, ids->count, sizeof *ids->items, array_compare_ids);
    }
}

bool array_has_id(const IdArray *ids, uint32_t id)
{
    return ids->count && bsearch(&id, ids->items, ids->count, sizeof id, array_compare_ids);
}

void array_pad_ids(IdArray *ids, uint32_t count)
{
    while (ids->count < count) {
        ARRAY_PUSH(ids, NONE);
    }
}
