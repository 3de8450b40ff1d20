// One running world: commands in, trace and state out. The same model, seed and commands at the
// same ticks give the same hash. A Sim belongs to one thread at a time.
#pragma once

#include "base/text.h"
#include "base/workers.h"
#include "model/mapping.h"
#include "space/terrain.h"
#include "world/trace.h"

typedef struct Sim Sim;

typedef enum {
    COMMAND_PLAY_ARC,
    COMMAND_EVENT,
    // Stops `stop_arc`, or the commands on `object`; with neither, every arc and command.
    COMMAND_STOP,
    COMMAND_POSSESS,
    COMMAND_RELEASE, // with no object, all that the player possesses or grasps
    COMMAND_WALK,    // with no point, it stops
    COMMAND_TOUCH,
    COMMAND_GRASP,
    COMMAND_CARRY,
    COMMAND_DROP, // with no point, where it is
    COMMAND_ADD,
    COMMAND_DRAW,
    COMMAND_DRIVE,
    COMMAND_STIMULUS, // with no point, where its `object` is
    COMMAND_SPAWN,    // with no object, one of the `supply`
    COMMAND_REMOVE,
} CommandKind;

// The simulation copies what it needs.
typedef struct {
    CommandKind kind;
    const Arc *arc;
    Order order;
    Level level;          // of `order`
    uint32_t player;      // whose newer command replaces their older one
    const char *stop_arc; // or NULL
    ObjectId object;      // or NONE
    const Vec2 *points;
    uint32_t point_count;
    uint32_t supply;      // of an `add` or a `spawn`
    Vec2 facing;          // of a `drive` or a `spawn`; zero if it has none
    const Vec2 *velocity; // of a `drive`, or NULL
    const char *clip;     // of a `drive`, or NULL
    EventId deed;         // of a `stimulus`, as are the next two
    ObjectId target;      // or NONE
    float heard_m;
    float pace;         // of a walk
    bool is_heading;    // its point is a unit vector
    bool keeps_others;  // of a `possess`
    bool spares_others; // of a `stop`: it ends no arc, and only this player's commands
} Command;

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_BUSY,        // that arc is playing already, or another player has the object
    VERDICT_NOT_PLAYING, // there is no such arc to stop
    VERDICT_IMPOSSIBLE,  // a precondition is false, or nobody fits an open role
    VERDICT_LIMIT,
} Verdict;

// The model and terrain must outlive the simulation. With `is_traced`, the trace is on from the
// start and so has the warnings about where actors were put.
Sim *sim_create(const Model *model, const Terrain *terrain, uint64_t seed, bool is_traced);
void sim_free(Sim *sim);

// Call between ticks; it takes effect in the next one. A refused command changes nothing, and
// `why` gets the reason. An accepted COMMAND_EVENT gets a `ticket`, which its trace records carry.
// That of a COMMAND_ADD or a COMMAND_SPAWN is the new object.
Verdict sim_command(Sim *sim, const Command *command, uint32_t *ticket, Text *why);
void sim_tick(Sim *sim);
// Call between ticks. `next` is fresh from sim_create on the edited model, and takes the place of
// `old`, which is left fit only to have its trace read and to be freed. That trace ends with what
// the edit has stopped, in the old model's ids. With another seed, `next` draws afresh from now on.
void sim_carry_over(Sim *next, Sim *old, const Mapping *mapping);

// The number of the last tick; the first is 1.
uint32_t sim_ticks(const Sim *sim);
const Model *sim_model(const Sim *sim);
// Records gather until trace_clear.
Trace *sim_trace(Sim *sim);
// Neither changes the result. The workers may be NULL, and must outlive their use.
void sim_use_workers(Sim *sim, Workers *workers);
bool sim_use_vectors(Sim *sim, bool wanted);

uint64_t sim_hash(const Sim *sim);
// The size of a snapshot.
size_t sim_weigh(const Sim *sim);
Snapshot sim_save(const Sim *sim);
// The snapshot comes from any simulation of the same model.
void sim_restore(Sim *sim, Snapshot snapshot);
// Returns NULL, or a fixed message about the first broken invariant. It visits all of the state.
const char *sim_audit(const Sim *sim);
