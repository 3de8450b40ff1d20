// The fixed step. The core counts ticks and never reads a clock.
#pragma once

#include "base/ids.h"

enum {
    TICKS_PER_SECOND = 20,
    TICK_MS = 1000 / TICKS_PER_SECOND,
    // Leaves room to add any duration to any tick that a world will reach.
    TICKS_LONGEST = 1 << 30,
};

#define NS_PER_SECOND UINT64_C(1000000000)
#define NS_PER_MS UINT64_C(1000000)
#define TICK_NS (TICK_MS * NS_PER_MS)
#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)

static inline uint32_t ticks_from_seconds(double seconds)
{
    double ticks = seconds * TICKS_PER_SECOND + 0.5;
    if (!(ticks >= 1)) {
        return 0;
    }
    return ticks > TICKS_LONGEST ? TICKS_LONGEST : (uint32_t)ticks;
}

static inline double ticks_to_seconds(uint32_t ticks)
{
    return (double)ticks / TICKS_PER_SECOND;
}
