// The state of a world that is not about space or behaviour.
#pragma once

#include "base/random.h"
#include "world/facts.h"
#include "world/scopes.h"
#include "world/symbols.h"
#include "world/trace.h"

// A level, raised above every other when its arc is protected.
typedef uint16_t Rank;

static inline Rank rank_of(Level level, bool is_protected)
{
    return (Rank)(level + (is_protected ? LEVEL_COUNT : 0));
}

static inline Level rank_level(Rank rank)
{
    return (Level)(rank % LEVEL_COUNT);
}

static inline bool rank_is_protected(Rank rank)
{
    return rank >= LEVEL_COUNT;
}

STATE_BEGIN
// Who controls an object. The scheduler alone writes it.
typedef struct {
    RunId run; // or NONE
    Rank rank;
    bool is_spare;   // one of a crowd or group: the run may be able to do without it
    bool is_leaving; // the run is letting it go
} Hold;
STATE_END

typedef struct {
    const Model *model;
    uint64_t seed;
    uint32_t tick; // the one in progress, or between ticks the next
    Facts facts;
    Scopes scopes;
    Symbols symbols;
    ARRAY(Hold) holds;
    ARRAY(Random) randoms; // one for each object, then one for events that control nobody
    Trace trace;
} World;

// `world` starts zeroed. The ledger frees all but the trace.
void world_init(World *world, const Model *model, uint64_t seed, Ledger *ledger);

// Seconds since midnight.
double world_clock(const World *world);

// The stream for an object's choices. Accepts NONE.
static inline Random *world_random(World *world, ObjectId object)
{
    return &world->randoms.items[min_u32(object, world->randoms.count - 1)];
}

static inline RunId world_holder(const World *world, ObjectId object)
{
    return world->holds.items[object].run;
}

static inline TraceRecord *world_trace(World *world, TraceKind kind)
{
    return trace_add(&world->trace, kind, world->tick);
}
