// The state of a world that is not about space or behaviour.
#pragma once

#include "base/random.h"
#include "model/mapping.h"
#include "world/facts.h"
#include "world/recall.h"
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

// The event of a run that has started, for conditions to ask about.
typedef struct {
    EventId event;
    ScopeId scope;
} Doing;

// Something about an object has changed that a rule may be waiting for.
typedef struct {
    ObjectId object;
    KeyId key; // or NONE for its status: its event, its player, its footing or a relation
} Stir;
STATE_END

typedef struct {
    const Model *model;
    uint64_t seed;
    uint32_t tick;        // the one in progress, or between ticks the next
    double clock_shift_s; // what edits to the clock have added to it
    Facts facts;
    Scopes scopes;
    Symbols symbols;
    Recall recall;
    ARRAY(Hold) holds;
    ARRAY(Doing) doings;   // by run
    IdArray players;       // by actor, as far as any has been possessed
    ARRAY(Stir) stirs;     // since rules last looked
    ARRAY(Random) randoms; // one for each object, then one for events that control nobody
    // By object: its id when the world began, or a later number. Ties are settled by these, which
    // no edit changes.
    IdArray births;
    uint32_t birth_count;
    Trace trace;
} World;

// `world` starts zeroed. The ledger frees all but the trace.
void world_init(World *world, const Model *model, uint64_t seed, Ledger *ledger);

// `next` is new, and `old` is left fit only to be freed. So it is with every `carry_over`.
void world_carry_over(World *next, World *old, const Mapping *mapping);
// These two are for afterwards. A symbol that the new model lacks is added to the world's own, and
// an object or zone that is gone becomes VALUE_NONE.
SymbolId world_map_symbol(World *next, const Mapping *mapping, SymbolId symbol);
Value world_map_value(World *next, const Mapping *mapping, Value value);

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

// Who possesses an object, or NONE.
static inline uint32_t world_player(const World *world, ObjectId object)
{
    return object < world->players.count ? world->players.items[object] : NONE;
}

static inline void world_note_key(World *world, ObjectId object, KeyId key)
{
    if (world->model->rule_count) {
        ARRAY_PUSH(&world->stirs, (Stir){object, key});
    }
}

static inline void world_note_status(World *world, ObjectId object)
{
    world_note_key(world, object, NONE);
}

static inline TraceRecord *world_trace(World *world, TraceKind kind)
{
    return trace_add(&world->trace, kind, world->tick);
}
