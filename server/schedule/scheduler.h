// The one place that decides who controls what. Directors propose events and hear the outcome.
//
// A run is proposed, reserves its whole cast or nobody, starts when the events that it displaced
// have cleaned up, and ends when its own cleanup is over.
#pragma once

#include "behavior/runner.h"
#include "logic/casting.h"

// These keep someone whom an arc names out of open roles unless nobody else will do, and someone
// who must be waited for even more so.
#define BILLED_RELUCTANCE_M 1e4f
#define BUSY_RELUCTANCE_M 2e4f

typedef enum {
    SOURCE_ROUTINE,
    SOURCE_CROWD,
    SOURCE_MIND,
    SOURCE_ARC,
    SOURCE_PLAYER,
} ProposalSource;

typedef enum {
    RUN_VACANT,
    RUN_WAITING,  // holds nothing
    RUN_RESERVED, // the events that it displaced are cleaning up
    RUN_RUNNING,
    RUN_ENDING,
} RunPhase;

typedef enum {
    OUTCOME_DONE,
    OUTCOME_FAILED,
    OUTCOME_PREEMPTED,
    OUTCOME_STOPPED,
} Outcome;

// The least rank that can take an absent actor.
#define RANK_UNREACHABLE (2 * LEVEL_COUNT)
// In place of the event that pre-empts a run.
#define RIVAL_EDIT (NONE - 1)

STATE_BEGIN
// Who proposed a run. The two numbers are that director's own.
typedef struct {
    uint32_t source; // ProposalSource
    uint32_t owner;  // an actor, a crowd, a pursuit, an arc being told, or a player
    uint32_t item;   // an activity, an errand, a step, or a ticket
} Origin;

typedef struct {
    Origin origin;
    uint32_t rank;
    ZoneId zone;             // where `wander` goes by default, or NONE
    uint32_t patience_ticks; // how long it may wait for its cast
} Proposal;

typedef struct {
    uint64_t serial;   // its id in the trace, once it has started
    uint64_t sequence; // of its proposal
    Proposal proposal;
    EventId event;
    ScopeId asked;   // the cast as proposed, while it may have to wait; else NONE
    ScopeId scope;   // the full cast, once reserved; else NONE
    ChainLink queue; // while it is waiting or reserved
    uint32_t deadline_tick;
    ObjectId first_held;
    ObjectId awaited; // whom it last said that it waits for
    EventId rival;    // that pre-empted it, or NONE for a player, or RIVAL_EDIT
    uint16_t phase;   // RunPhase
    uint16_t outcome; // Outcome, once it is ending
} Run;

// What the scheduler knows of an object beyond its Hold.
typedef struct {
    RunId next; // that has reserved it, or NONE
    uint32_t next_rank;
    uint32_t least_rank; // that can take it, while a player has it or it is absent
    ChainLink held;      // with the same run
    uint32_t billings;   // arcs that name it, which keeps it out of open roles if another will do
    uint32_t standby_end_tick; // before which it waits for a pinned step's time
} Booking;
STATE_END

typedef enum {
    NEWS_WAITING, // with `why`
    NEWS_STARTED,
    NEWS_ENDED,   // with `outcome`, and `why` unless it is done
    NEWS_REFUSED, // it never started; with `why`
} NewsKind;

typedef struct {
    NewsKind kind;
    Origin origin;
    EventId event;
    Outcome outcome; // a refusal is `failed`, `preempted` if it was replaced, or as it was stopped
    const char *why;
    const Value *slots;    // on a start that could wait: the full cast, but for its groups
    uint32_t record;       // on a start: the number of its trace record, or NONE
    uint32_t change_count; // on an end: how many facts its postconditions have changed
} News;

typedef struct {
    Scene *scene;
    Runner *runner;
    POOL(Run) runs;
    ARRAY(Booking) bookings; // by object
    RunId first_waiting;
    RunId first_reserved;
    uint64_t proposal_count;
    uint64_t start_count;
    IdArray freed; // objects that were let go or unreserved, until the routine director takes them

    // Not state: the directors have heard all the news by the end of each tick or command.
    ARRAY(News) news;
    Arena news_arena;
    Candidates *scratch;
} Scheduler;

typedef enum {
    PROSPECT_READY,
    PROSPECT_BUSY,       // someone that it needs is held at its rank or above
    PROSPECT_IMPOSSIBLE, // a precondition is false, or nothing fits an open role
} Prospect;

// The context of scheduler_reluctance.
typedef struct {
    const Scheduler *scheduler;
    const Proposal *proposal;
} Bid;

extern const char *const outcome_names[];

// `scheduler` starts zeroed.
void scheduler_init(Scheduler *scheduler, Scene *scene, Runner *runner, Ledger *ledger);
void scheduler_free(Scheduler *scheduler);

static inline Run *scheduler_run(const Scheduler *scheduler, RunId run)
{
    return &scheduler->runs.all.items[run];
}

static inline CastWalk scheduler_walk_cast(const Scheduler *scheduler, EventId event, ScopeId scope)
{
    return cast_walk(model_event_tree(scheduler->scene->model, event),
                     reading_of_scope(scheduler->scene, scope));
}

// One who waits for a pinned step is not taken at the level `crowd` or below.
static inline bool scheduler_is_on_standby(const Scheduler *scheduler, ObjectId object)
{
    return scheduler->scene->world.tick < scheduler->bookings.items[object].standby_end_tick;
}

// Whether a proposal outranks whoever holds or has reserved an object.
bool scheduler_can_take(const Scheduler *scheduler, const Proposal *proposal, ObjectId object);
// Says why scheduler_can_take is false.
void scheduler_explain_busy(const Scheduler *scheduler, ObjectId object, Text *why);
// Call when an object's player or footing has changed. Possession shuts out `story` and below, a
// player's hand all but reflexes, and an actor's absence everything.
void scheduler_shut_out(Scheduler *scheduler, ObjectId object);
// Takes an object out of its event, whatever the level, and with a cleanup that takes no time.
void scheduler_cut_short(Scheduler *scheduler, ObjectId object);
// A Reluctance that rules out whom a proposal cannot take, and minds nobody else.
float scheduler_reluctance(const void *bid, ObjectId object, bool is_controlled);
// Says what would become of a proposal now. If it is ready, its open roles are filled.
Prospect scheduler_weigh(const Scheduler *scheduler, const Proposal *proposal, Cast *cast,
                         Text *why);

// For directors that do not wait. The cast is full, and scheduler_can_take holds for all of it.
RunId scheduler_dispatch(Scheduler *scheduler, const Proposal *proposal, const Cast *cast);
// For story steps and commands: the run waits, and its open roles are cast when its turn comes.
RunId scheduler_propose(Scheduler *scheduler, const Proposal *proposal, const Cast *cast);
// Ends a run early, with its cleanup. OUTCOME_DONE applies its postconditions if it had started.
void scheduler_stop(Scheduler *scheduler, RunId run, Outcome outcome);
// Whether a run's cast names the object, or the run holds it.
bool scheduler_involves(const Scheduler *scheduler, RunId run, ObjectId object);

// Gives waiting runs their turn: highest rank first, then oldest.
void scheduler_arbitrate(Scheduler *scheduler);
// Runs trees, hands over objects and starts runs, until nothing more can happen in this tick.
void scheduler_settle(Scheduler *scheduler);
void scheduler_forget_news(Scheduler *scheduler);

// Before an edit. Lets go of the members of crowds and groups whom it upsets, and leaves their
// events running. Returns whether it upsets any object.
bool scheduler_release_upset(Scheduler *scheduler, const Mapping *mapping);
// Marks the runs that cannot go on, because of their tree or their cast.
void scheduler_find_upset(const Scheduler *scheduler, const Mapping *mapping, bool *is_upset);
// Pre-empts a run, with a cleanup that takes no time.
void scheduler_stop_for_edit(Scheduler *scheduler, RunId id);
// Makes a run that was just dispatched take no time, or refuses it if it cannot start at once.
void scheduler_rush(Scheduler *scheduler, RunId id);
// No run is upset. The directors map the origins.
void scheduler_carry_over(Scheduler *next, Scheduler *old, const Mapping *mapping);
