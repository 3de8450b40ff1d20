// A set of small numbers, as words of bits.
#pragma once

#include "base/ids.h"

static inline uint32_t bitset_words(uint32_t bit_count)
{
    return bit_count / 64 + 1;
}

static inline bool bitset_has(const uint64_t *bits, uint32_t number)
{
    return (bits[number / 64] >> (number % 64)) & 1;
}

static inline void bitset_add(uint64_t *bits, uint32_t number)
{
    bits[number / 64] |= UINT64_C(1) << (number % 64);
}

static inline void bitset_remove(uint64_t *bits, uint32_t number)
{
    bits[number / 64] &= ~(UINT64_C(1) << (number % 64));
}

static inline void bitset_add_all(uint64_t *bits, const uint64_t *others, uint32_t word_count)
{
    for (uint32_t i = 0; i < word_count; i++) {
        bits[i] |= others[i];
    }
}
