// A growable array. All zeroes is an empty one. Growing moves the items, so hold indexes, not
// pointers, across a push. The macros evaluate `array` more than once.
#pragma once

#include "base/ids.h"

#include <stdlib.h>
#include <string.h>

#define ARRAY(Type)        \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

typedef ARRAY(uint32_t) IdArray;

void *array_grow(void *items, uint32_t *capacity, uint32_t wanted, size_t item_size)
    __attribute__((returns_nonnull));
void *array_set_count(void *items, uint32_t *count, uint32_t *capacity, uint32_t wanted,
                      size_t item_size) __attribute__((returns_nonnull));

#define ARRAY_RESERVE(array, wanted)                                                        \
    ((wanted) > (array)->capacity                                                           \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, (wanted), \
                                              sizeof *(array)->items))                      \
         : (void)0)

// New items are zeroed.
#define ARRAY_RESIZE(array, wanted)                                                               \
    ((void)((array)->items = array_set_count((array)->items, &(array)->count, &(array)->capacity, \
                                             (wanted), sizeof *(array)->items)))

#define ARRAY_PUSH(array, ...)                          \
    do {                                                \
        ARRAY_RESERVE((array), (array)->count + 1);     \
        (array)->items[(array)->count] = (__VA_ARGS__); \
        (array)->count++;                               \
    } while (0)

// Fills the gap with the last item.
#define ARRAY_SWAP_REMOVE(array, index) \
    ((void)((array)->count--, (array)->items[index] = (array)->items[(array)->count]))

// Keeps the order of the rest.
#define ARRAY_REMOVE(array, index)                                                          \
    ((void)((array)->count--, memmove(&(array)->items[index], &(array)->items[(index) + 1], \
                                      ((array)->count - (index)) * sizeof *(array)->items)))

#define ARRAY_FREE(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// The body must not grow the array.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in parentheses
#define ARRAY_EACH(Type, item, array) \
    for (Type *item = (array)->items; item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// As qsort, but the array may be empty. Results must not depend on the C library, so `compare`
// should leave no ties that matter.
#define ARRAY_SORT(array, compare) \
    array_sort((array)->items, (array)->count, sizeof *(array)->items, (compare))
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

// These order two uint32_t and two uint64_t, for sorting and bsearch.
int array_compare_ids(const void *a, const void *b);
int array_compare_u64(const void *a, const void *b);
void array_sort_ids(IdArray *ids);
bool array_is_sorted(const IdArray *ids);
// For these three, the ids are ascending.
uint32_t array_count_below(const IdArray *ids, uint32_t id);
bool array_has_id(const IdArray *ids, uint32_t id);
// Does nothing if the id is not there.
void array_remove_id(IdArray *ids, uint32_t id);
// Grows to `count` items; the new ones are NONE.
void array_pad_ids(IdArray *ids, uint32_t count);
