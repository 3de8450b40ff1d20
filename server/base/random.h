// Random streams, keyed by seed, name and purpose: adding an object does not re-roll the others.
#pragma once

#include "base/ids.h"

typedef struct {
    uint64_t state;
} Random;

Random random_stream(uint64_t seed, const char *name, const char *purpose);

// SplitMix64.
static inline uint64_t random_next(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

// Folds more bits into a hash.
static inline uint64_t random_mix(uint64_t hash, uint64_t bits)
{
    Random random = {hash ^ bits};
    return random_next(&random);
}

// From 0 up to, but not including, `bound`.
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_next(random) >> 11) * 0x1p-53);
}
