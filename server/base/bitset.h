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

static inline void bitset_put(uint64_t *bits, uint32_t number, bool is_in)
{
    uint64_t bit = UINT64_C(1) << (number % 64);
    bits[number / 64] = is_in ? bits[number / 64] | bit : bits[number / 64] & ~bit;
}

static inline void bitset_add_all(uint64_t *bits, const uint64_t *others, uint32_t word_count)
{
    for (uint32_t i = 0; i < word_count; i++) {
        bits[i] |= others[i];
    }
}

// A bitset for each row.
typedef struct {
    uint64_t *bits;
    uint32_t row_words;
} BitMatrix;

static inline uint64_t *bit_matrix_row(BitMatrix matrix, uint32_t row)
{
    return matrix.bits + (size_t)row * matrix.row_words;
}
