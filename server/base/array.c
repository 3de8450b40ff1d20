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

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

int array_compare_ids(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

int array_compare_u64(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

void array_sort_ids(IdArray *ids)
{
    ARRAY_SORT(ids, array_compare_ids);
}

bool array_is_sorted(const IdArray *ids)
{
    uint32_t at = 1;
    while (at < ids->count && ids->items[at - 1] <= ids->items[at]) {
        at++;
    }
    return at >= ids->count;
}

uint32_t array_count_below(const IdArray *ids, uint32_t id)
{
    uint32_t low = 0;
    uint32_t high = ids->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ids->items[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool array_has_id(const IdArray *ids, uint32_t id)
{
    uint32_t at = array_count_below(ids, id);
    return at < ids->count && ids->items[at] == id;
}

void array_remove_id(IdArray *ids, uint32_t id)
{
    uint32_t at = array_count_below(ids, id);
    if (at < ids->count && ids->items[at] == id) {
        ARRAY_REMOVE(ids, at);
    }
}

void array_pad_ids(IdArray *ids, uint32_t count)
{
    while (ids->count < count) {
        ARRAY_PUSH(ids, NONE);
    }
}
