// Runs that wait for their cast: whose turn it is, who plays the open roles, and when to give up.
#include "schedule/control.h"
#include "schedule/runs.h"

// Casting may look at everyone, so while the one awaited stays busy a run tries only this often.
enum {
    RECAST_TICKS = 5
};

typedef struct {
    const Scheduler *scheduler;
    const Proposal *proposal;
    bool allows_busy;
} Audition;

static float reluctance(const void *context, ObjectId object, bool is_controlled)
{
    const Audition *audition = context;
    if (is_controlled && !scheduler_can_take(audition->scheduler, audition->proposal, object)) {
        return audition->allows_busy ? BUSY_RELUCTANCE_M : INFINITY;
    }
    return audition->scheduler->bookings.items[object].billings ? BILLED_RELUCTANCE_M : 0;
}

static ObjectId find_busy(const Scheduler *scheduler, const Proposal *proposal, const Cast *cast)
{
    for (CastWalk walk = cast_walk_of(cast, scheduler->scene); cast_next_controlled(&walk);) {
        if (!scheduler_can_take(scheduler, proposal, walk.object)) {
            return walk.object;
        }
    }
    return NONE;
}

static Prospect weigh(const Scheduler *scheduler, const Proposal *proposal, Cast *cast,
                      ObjectId *busy, Text *why)
{
    if (!cast_is_sound(cast, scheduler->scene, why)) {
        return PROSPECT_IMPOSSIBLE;
    }
    // Whoever keeps the cast busy may yet make the preconditions true, so they are not read now.
    *busy = find_busy(scheduler, proposal, cast);
    if (*busy != NONE) {
        return PROSPECT_BUSY;
    }
    Audition audition = {scheduler, proposal, false};
    Casting casting = {scheduler->scene, scheduler->scratch, reluctance, &audition};
    if (casting_fill(&casting, cast)) {
        return PROSPECT_READY;
    }
    audition.allows_busy = true;
    if (casting_fill(&casting, cast)) {
        *busy = find_busy(scheduler, proposal, cast);
        return *busy == NONE ? PROSPECT_READY : PROSPECT_BUSY;
    }
    casting_explain(&casting, cast, why);
    return PROSPECT_IMPOSSIBLE;
}

Prospect scheduler_weigh(const Scheduler *scheduler, const Proposal *proposal, Cast *cast,
                         Text *why)
{
    ObjectId busy = NONE;
    return weigh(scheduler, proposal, cast, &busy, why);
}

static bool is_held_by_same_arc(const Scheduler *scheduler, Origin own, ObjectId object)
{
    RunId occupier = control_occupier(scheduler, object);
    if (own.source != SOURCE_ARC || occupier == NONE) {
        return false;
    }
    Origin other = scheduler_run(scheduler, occupier)->proposal.origin;
    return other.source == SOURCE_ARC && other.owner == own.owner;
}

static void keep_waiting(Scheduler *scheduler, RunId id, ObjectId busy)
{
    uint32_t now = scheduler->scene->world.tick;
    Run *run = scheduler_run(scheduler, id);

    // Steps of one arc take turns, however long each is.
    if (is_held_by_same_arc(scheduler, run->proposal.origin, busy)) {
        run->deadline_tick = now + run->proposal.patience_ticks + RECAST_TICKS;
    }
    bool is_late = now >= run->deadline_tick;
    if (!is_late && run->awaited == busy) {
        return;
    }
    run->awaited = busy;
    Text why = {0};
    text_printf(&why, "%s", is_late ? "it waited too long: " : "");
    scheduler_explain_busy(scheduler, busy, &why);
    if (is_late) {
        run_refuse(scheduler, id, OUTCOME_FAILED, text_string(&why));
    } else {
        run_add_news(scheduler, id, NEWS_WAITING, text_string(&why));
    }
    ARRAY_FREE(&why);
}

static void give_turn(Scheduler *scheduler, RunId id)
{
    const Run *run = scheduler_run(scheduler, id);
    bool is_resting = run->awaited != NONE && scheduler->scene->world.tick % RECAST_TICKS != 0 &&
                      !scheduler_can_take(scheduler, &run->proposal, run->awaited);
    if (is_resting) {
        return;
    }
    Cast cast;
    cast_load(&cast, scheduler->scene, run->event, run->asked);
    ObjectId busy = NONE;
    Text why = {0};
    switch (weigh(scheduler, &run->proposal, &cast, &busy, &why)) {
    case PROSPECT_READY:
        run_reserve(scheduler, id, &cast);
        break;
    case PROSPECT_BUSY:
        keep_waiting(scheduler, id, busy);
        break;
    case PROSPECT_IMPOSSIBLE:
        run_refuse(scheduler, id, OUTCOME_FAILED, text_string(&why));
        break;
    }
    ARRAY_FREE(&why);
}

typedef struct {
    uint32_t rank;
    uint64_t sequence;
    RunId run;
} Turn;

static int compare_turns(const void *a, const void *b)
{
    const Turn *left = a;
    const Turn *right = b;
    if (left->rank != right->rank) {
        return left->rank > right->rank ? -1 : 1;
    }
    return left->sequence < right->sequence ? -1 : 1;
}

void scheduler_arbitrate(Scheduler *scheduler)
{
    ARRAY(Turn) turns = {0};
    const Run *runs = scheduler->runs.all.items;
    CHAIN_EACH (id, scheduler->first_waiting, runs, queue) {
        ARRAY_PUSH(&turns, (Turn){runs[id].proposal.rank, runs[id].sequence, id});
    }
    ARRAY_SORT(&turns, compare_turns);
    ARRAY_EACH (const Turn, turn, &turns) {
        give_turn(scheduler, turn->run);
    }
    ARRAY_FREE(&turns);
}
