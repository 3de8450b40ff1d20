// A set of small numbers, as words of bits.
#pragma once

#include "base/arena.h"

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

static inline uint32_t bitset_count(const uint64_t *bits, uint32_t word_count)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < word_count; i++) {
        count += (uint32_t)__builtin_popcountll(bits[i]);
    }
    return count;
}

// The lowest number that is not in the set. Its last word always has room for one.
static inline uint32_t bitset_first_missing(const uint64_t *bits)
{
    uint32_t word = 0;
    while (bits[word] == UINT64_MAX) {
        word++;
    }
    return word * 64 + (uint32_t)__builtin_ctzll(~bits[word]);
}

// The lowest number from `from` on that is in `bits` and not in `excluded`, or NONE.
static inline uint32_t bitset_next(const uint64_t *bits, const uint64_t *excluded, uint32_t from,
                                   uint32_t word_count)
{
    uint64_t wanted = UINT64_MAX << (from % 64);
    for (uint32_t word = from / 64; word < word_count; word++, wanted = UINT64_MAX) {
        uint64_t found = bits[word] & ~excluded[word] & wanted;
        if (found) {
            return word * 64 + (uint32_t)__builtin_ctzll(found);
        }
    }
    return NONE;
}

// The highest such number below `below`, or NONE.
static inline uint32_t bitset_previous(const uint64_t *bits, const uint64_t *excluded,
                                       uint32_t below)
{
    uint64_t wanted = (UINT64_C(1) << (below % 64)) - 1;
    for (uint32_t word = below / 64 + 1; word-- > 0; wanted = UINT64_MAX) {
        uint64_t found = bits[word] & ~excluded[word] & wanted;
        if (found) {
            return word * 64 + 63 - (uint32_t)__builtin_clzll(found);
        }
    }
    return NONE;
}

// A bitset for each row.
typedef struct {
    uint64_t *bits;
    uint32_t row_words;
} BitMatrix;

static inline BitMatrix bit_matrix_make(Arena *arena, uint32_t row_count, uint32_t bit_count)
{
    uint32_t words = bitset_words(bit_count);
    return (BitMatrix){ARENA_NEW(arena, uint64_t, (size_t)row_count * words), words};
}

static inline uint64_t *bit_matrix_row(BitMatrix matrix, uint32_t row)
{
    return matrix.bits + (size_t)row * matrix.row_words;
}
