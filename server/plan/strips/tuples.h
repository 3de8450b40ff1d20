// Numbers short rows of words in the order that they are added, and finds them again. All zeroes is
// an empty table.
#pragma once

#include "base/array.h"

typedef struct {
    IdArray words; // each row, after its length
    IdArray starts;
    IdArray buckets;
} Tuples;

// Returns the row's number, whether it is new or not.
uint32_t tuples_add(Tuples *tuples, const uint32_t *row, uint32_t length);
// Returns NONE for an unknown row.
uint32_t tuples_find(const Tuples *tuples, const uint32_t *row, uint32_t length);
void tuples_free(Tuples *tuples);

static inline uint32_t tuples_count(const Tuples *tuples)
{
    return tuples->starts.count;
}

// Valid until a row is added.
static inline const uint32_t *tuples_get(const Tuples *tuples, uint32_t number)
{
    return &tuples->words.items[tuples->starts.items[number]];
}

static inline uint32_t tuples_length(const Tuples *tuples, uint32_t number)
{
    return tuples_get(tuples, number)[-1];
}

static inline size_t tuples_size(const Tuples *tuples)
{
    return ((size_t)tuples->words.capacity + tuples->starts.capacity + tuples->buckets.capacity) *
           sizeof(uint32_t);
}
