#include "cli/timings.h"

#include "base/ticks.h"

#include <math.h>

void timings_add(Timings *timings, uint64_t ns)
{
    timings->count++;
    timings->total_ns += ns;
    timings->longest_ns = ns > timings->longest_ns ? ns : timings->longest_ns;
    timings->buckets[(size_t)ceil(log2((double)ns + 1) * TIMINGS_BUCKETS_PER_DOUBLING)]++;
}

double timings_mean_ms(const Timings *timings)
{
    return (double)timings->total_ns / max_u32(timings->count, 1) / NS_PER_MS;
}

double timings_percentile_ms(const Timings *timings, double percent)
{
    uint32_t wanted = (uint32_t)ceil(timings->count * percent / 100);
    uint32_t bucket = 0;
    for (uint32_t seen = timings->buckets[0]; seen < wanted; seen += timings->buckets[bucket]) {
        bucket++;
    }
    double upper_ns = exp2((double)bucket / TIMINGS_BUCKETS_PER_DOUBLING);
    return fmin(upper_ns, (double)timings->longest_ns) / NS_PER_MS;
}
