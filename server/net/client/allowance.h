// One client's share of a thread, so that a flood of requests delays only its sender.
#pragma once

#include "base/ticks.h"
#include "net/host/bounds.h"

#include <stdbool.h>
#include <stdint.h>

// All zeroes is an untouched allowance.
typedef struct {
    uint64_t repaid_ns; // when all that it has spent will have been earned back
} Allowance;

#define ALLOWANCE_BURST_NS (LIMIT_PLAY_BURST_MS * NS_PER_MS * LIMIT_PLAY_SHARE_DIVISOR)

static inline bool allowance_is_spent(Allowance allowance, uint64_t now_ns)
{
    return allowance.repaid_ns > now_ns + ALLOWANCE_BURST_NS;
}

static inline void allowance_charge(Allowance *allowance, uint64_t now_ns, uint64_t cost_ns)
{
    uint64_t from_ns = allowance->repaid_ns > now_ns ? allowance->repaid_ns : now_ns;
    allowance->repaid_ns = from_ns + cost_ns;
}

// A request costs one burst at most, since its thread may have been kept off the processor.
static inline void allowance_spend(Allowance *allowance, uint64_t start_ns, uint64_t end_ns)
{
    uint64_t cost_ns = (end_ns - start_ns) * LIMIT_PLAY_SHARE_DIVISOR;
    allowance_charge(allowance, start_ns,
                     cost_ns < ALLOWANCE_BURST_NS ? cost_ns : ALLOWANCE_BURST_NS);
}
