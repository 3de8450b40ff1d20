// Eight floats at once with LANES_AVX2, else one. Code written with these and C's operators does
// the same exactly rounded arithmetic on each lane, so both builds of it give the same bits.
#pragma once

#include "base/ids.h"
#include "base/scalar.h"

#include <math.h>

#ifdef LANES_AVX2

#include <immintrin.h>

enum {
    LANES = 8
};

typedef __m256 Lanes;
typedef int32_t LaneMask __attribute__((vector_size(sizeof(Lanes)))); // what comparing gives

#define LANE_NUMBERS ((Lanes){0, 1, 2, 3, 4, 5, 6, 7})
#define lanes_of _mm256_set1_ps
#define lanes_load _mm256_loadu_ps
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_pick(mask, yes, no) _mm256_blendv_ps((no), (yes), (Lanes)(mask))
#define lanes_if(mask, yes) _mm256_and_ps((Lanes)(mask), (yes))
#define lanes_bits(mask) ((uint32_t)_mm256_movemask_ps((Lanes)(mask)))

// Reads four floats from the same place in each lane's record.
static inline void lanes_gather(Lanes fields[4], const void *const records[LANES], size_t offset)
{
    Lanes rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_loadu2_m128((const float *)records[i + 4] + offset / sizeof(float),
                                     (const float *)records[i] + offset / sizeof(float));
    }
    Lanes low[] = {_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpacklo_ps(rows[2], rows[3])};
    Lanes high[] = {_mm256_unpackhi_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[2], rows[3])};
    fields[0] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
    fields[1] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
    fields[2] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
    fields[3] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
}

// Lists `first + lane` for each lane whose bit is set, and returns the list's new end. It may write
// LANES numbers.
static inline uint32_t *lanes_list(uint32_t *end, uint32_t bits, uint32_t first)
{
    typedef uint32_t Four __attribute__((vector_size(16), aligned(4)));
    static const Four set_bits[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
    };
    *(Four *)end = set_bits[bits & 15] + first;
    *(Four *)(end + __builtin_popcount(bits & 15)) = set_bits[bits >> 4] + (first + 4);
    return end + __builtin_popcount(bits);
}

#else

enum {
    LANES = 1
};

typedef float Lanes;
typedef int LaneMask;

#define LANE_NUMBERS 0.0f
#define lanes_of(value) (value)
#define lanes_load(address) (*(address))
#define lanes_sqrt sqrtf
#define lanes_min min_float
#define lanes_max max_float
#define lanes_pick(mask, yes, no) ((mask) ? (yes) : (no))
#define lanes_if(mask, yes) ((mask) ? (yes) : 0.0f)
#define lanes_bits(mask) ((uint32_t)(mask))

static inline void lanes_gather(Lanes fields[4], const void *const records[LANES], size_t offset)
{
    for (int i = 0; i < 4; i++) {
        fields[i] = ((const float *)records[0])[offset / sizeof(float) + i];
    }
}

static inline uint32_t *lanes_list(uint32_t *end, uint32_t bits, uint32_t first)
{
    *end = first;
    return end + bits;
}

#endif

// One float of a variable.
#define LANE(lanes, lane) (((float *)&(lanes))[lane])

typedef struct {
    Lanes x;
    Lanes y;
} Vectors;

static inline Lanes lanes_clamp(Lanes value, float low, float high)
{
    return lanes_min(lanes_max(value, lanes_of(low)), lanes_of(high));
}

static inline Vectors vectors_add(Vectors a, Vectors b)
{
    return (Vectors){a.x + b.x, a.y + b.y};
}

static inline Vectors vectors_sub(Vectors a, Vectors b)
{
    return (Vectors){a.x - b.x, a.y - b.y};
}

static inline Vectors vectors_scale(Vectors a, Lanes factor)
{
    return (Vectors){a.x * factor, a.y * factor};
}

static inline Vectors vectors_along(Vectors from, Vectors direction, Lanes distance)
{
    return (Vectors){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline Lanes vectors_dot(Vectors a, Vectors b)
{
    return a.x * b.x + a.y * b.y;
}

static inline Lanes vectors_cross(Vectors a, Vectors b)
{
    return a.x * b.y - a.y * b.x;
}

static inline Vectors vectors_if(LaneMask mask, Vectors yes)
{
    return (Vectors){lanes_if(mask, yes.x), lanes_if(mask, yes.y)};
}

static inline Vectors vectors_pick(LaneMask mask, Vectors yes, Vectors no)
{
    return (Vectors){lanes_pick(mask, yes.x, no.x), lanes_pick(mask, yes.y, no.y)};
}
