// Eight floats at once with LANES_AVX2, else one. Code written with these and C's operators does
// the same exactly rounded arithmetic on each lane, so both builds of it give the same bits.
#pragma once

#include "base/ids.h"
#include "space/scalar.h"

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
#define lanes_store _mm256_storeu_ps
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_pick(mask, yes, no) _mm256_blendv_ps((no), (yes), (Lanes)(mask))
#define lanes_count(mask) __builtin_popcount((unsigned)_mm256_movemask_ps((Lanes)(mask)))

static inline float lanes_greatest(Lanes lanes)
{
    lanes = lanes_max(lanes, _mm256_permute2f128_ps(lanes, lanes, 1));
    lanes = lanes_max(lanes, _mm256_permute_ps(lanes, _MM_SHUFFLE(1, 0, 3, 2)));
    lanes = lanes_max(lanes, _mm256_permute_ps(lanes, _MM_SHUFFLE(2, 3, 0, 1)));
    return lanes[0];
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
#define lanes_store(address, lanes) (*(address) = (lanes))
#define lanes_sqrt sqrtf
#define lanes_min min_float
#define lanes_max max_float
#define lanes_pick(mask, yes, no) ((mask) ? (yes) : (no))
#define lanes_count(mask) (mask)
#define lanes_greatest(lanes) (lanes)

#endif
