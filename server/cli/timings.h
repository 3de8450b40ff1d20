// The mean and percentiles of any number of durations, in constant memory.
#pragma once

#include "base/ids.h"

enum {
    TIMINGS_BUCKETS_PER_DOUBLING = 64, // about 1% apart
    TIMINGS_BUCKET_COUNT = 64 * TIMINGS_BUCKETS_PER_DOUBLING + 1,
};

// All zeroes is an empty set.
typedef struct {
    uint32_t count;
    uint64_t total_ns;
    uint64_t longest_ns;
    uint32_t buckets[TIMINGS_BUCKET_COUNT];
} Timings;

void timings_add(Timings *timings, uint64_t ns);
// Both give 0 for an empty set.
double timings_mean_ms(const Timings *timings);
double timings_percentile_ms(const Timings *timings, double percent);
