#include "plan/strips/tuples.h"

enum {
    FIRST_BUCKET_COUNT = 64
};

// Most rows have two or three words, for which this is quicker than a call to xxHash.
static uint32_t hash_row(const uint32_t *row, uint32_t length)
{
    uint64_t hash = length;
    for (uint32_t i = 0; i < length; i++) {
        hash = ((hash ^ (hash >> 32)) + row[i]) * 0x9e3779b97f4a7c15U;
    }
    return (uint32_t)(hash >> 32);
}

static bool is_row(const Tuples *tuples, uint32_t number, const uint32_t *row, uint32_t length)
{
    if (tuples_length(tuples, number) != length) {
        return false;
    }
    const uint32_t *known = tuples_get(tuples, number);
    for (uint32_t i = 0; i < length; i++) {
        if (known[i] != row[i]) {
            return false;
        }
    }
    return true;
}

// The bucket that holds the row, or the empty one where it belongs.
static uint32_t *find_bucket(const Tuples *tuples, const uint32_t *row, uint32_t length)
{
    uint32_t mask = tuples->buckets.count - 1;
    for (uint32_t at = hash_row(row, length);; at++) {
        uint32_t *bucket = &tuples->buckets.items[at & mask];
        if (*bucket == NONE || is_row(tuples, *bucket, row, length)) {
            return bucket;
        }
    }
}

static void spread(Tuples *tuples)
{
    ARRAY_RESIZE(&tuples->buckets, max_u32(tuples->buckets.count * 2, FIRST_BUCKET_COUNT));
    memset(tuples->buckets.items, 0xff, tuples->buckets.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < tuples_count(tuples); i++) {
        *find_bucket(tuples, tuples_get(tuples, i), tuples_length(tuples, i)) = i;
    }
}

uint32_t tuples_add(Tuples *tuples, const uint32_t *row, uint32_t length)
{
    if (tuples_count(tuples) * 2 >= tuples->buckets.count) {
        spread(tuples);
    }
    uint32_t *bucket = find_bucket(tuples, row, length);
    if (*bucket == NONE) {
        *bucket = tuples_count(tuples);
        IdArray *words = &tuples->words;
        ARRAY_RESERVE(words, words->count + 1 + length);
        words->items[words->count++] = length;
        ARRAY_PUSH(&tuples->starts, words->count);
        for (uint32_t i = 0; i < length; i++) {
            words->items[words->count++] = row[i];
        }
    }
    return *bucket;
}

uint32_t tuples_find(const Tuples *tuples, const uint32_t *row, uint32_t length)
{
    return tuples->buckets.count ? *find_bucket(tuples, row, length) : NONE;
}

void tuples_free(Tuples *tuples)
{
    ARRAY_FREE(&tuples->words);
    ARRAY_FREE(&tuples->starts);
    ARRAY_FREE(&tuples->buckets);
}
