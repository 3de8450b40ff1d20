#include "schedule/control.h"

#include "logic/effects.h"
#include "schedule/runs.h"

static bool outranks(const Scheduler *scheduler, const Proposal *proposal, RunId incumbent,
                     uint32_t rank)
{
    if (proposal->rank != rank) {
        return proposal->rank > rank;
    }
    // The incumbent stays, unless both are commands of one player and it is the older.
    Origin newer = proposal->origin;
    Origin older = scheduler_run(scheduler, incumbent)->proposal.origin;
    return newer.source == SOURCE_PLAYER && older.source == SOURCE_PLAYER &&
           newer.owner == older.owner && newer.item > older.item;
}

bool scheduler_can_take(const Scheduler *scheduler, const Proposal *proposal, ObjectId object)
{
    const Booking *booking = &scheduler->bookings.items[object];
    const Hold *hold = control_hold(scheduler, object);
    return (booking->next == NONE ||
            outranks(scheduler, proposal, booking->next, booking->next_rank)) &&
           (hold->run == NONE || outranks(scheduler, proposal, hold->run, hold->rank));
}

float scheduler_reluctance(const void *bid, ObjectId object, bool is_controlled)
{
    const Bid *own = bid;
    bool can_have = !is_controlled || scheduler_can_take(own->scheduler, own->proposal, object);
    return can_have ? 0 : INFINITY;
}

static void trace_handover(Scheduler *scheduler, TraceKind kind, ObjectId object)
{
    TraceRecord *record = world_trace(&scheduler->scene->world, kind);
    if (record) {
        const Hold *hold = control_hold(scheduler, object);
        record->id = scheduler_run(scheduler, hold->run)->serial;
        record->object = object;
        record->level = rank_level(hold->rank);
        record->is_protected = rank_is_protected(hold->rank);
    }
}

void control_unreserve(Scheduler *scheduler, ObjectId object)
{
    scheduler->bookings.items[object].next = NONE;
    ARRAY_PUSH(&scheduler->freed, object);
}

void control_take(Scheduler *scheduler, RunId run, ObjectId object, bool is_spare)
{
    Booking *bookings = scheduler->bookings.items;
    assert(bookings[object].next == run && control_hold(scheduler, object)->run == NONE);
    *control_hold(scheduler, object) =
        (Hold){run, (Rank)bookings[object].next_rank, is_spare, false};
    bookings[object].next = NONE;
    chain_append(&scheduler_run(scheduler, run)->first_held, CHAIN_LINKS(bookings, held), object);
}

// A running tree gets a member that it reserved as soon as the member is free.
static void admit_if_free(Scheduler *scheduler, ObjectId member)
{
    RunId run = scheduler->bookings.items[member].next;
    if (run == NONE || scheduler_run(scheduler, run)->phase == RUN_RESERVED ||
        control_hold(scheduler, member)->run != NONE) {
        return;
    }
    if (!runner_has_branch(scheduler->runner, run, member)) {
        control_unreserve(scheduler, member);
        return;
    }
    control_take(scheduler, run, member, true);
    trace_handover(scheduler, TRACE_TAKE, member);
    runner_admit(scheduler->runner, run, member);
}

void control_release(Scheduler *scheduler, ObjectId object)
{
    Hold *hold = control_hold(scheduler, object);
    chain_remove(&scheduler_run(scheduler, hold->run)->first_held,
                 CHAIN_LINKS(scheduler->bookings.items, held), object);
    *hold = (Hold){.run = NONE};
    ARRAY_PUSH(&scheduler->freed, object);
    runner_dismiss(scheduler->runner, object);
    admit_if_free(scheduler, object);
}

// Releases one member while the run carries on.
static void release_member(Scheduler *scheduler, ObjectId member)
{
    effects_end_leases(scheduler->scene, control_hold(scheduler, member)->run, member);
    trace_handover(scheduler, TRACE_RELEASE, member);
    control_release(scheduler, member);
}

// Takes an object out of its group, unless that would leave too few. One of a crowd is in none.
static bool strike_from_cast(Scheduler *scheduler, const Run *run, ObjectId object)
{
    Scopes *scopes = &scheduler->scene->world.scopes;
    const Tree *tree = model_event_tree(scheduler->scene->model, run->event);
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        Value group = scope_slots(scopes, run->scope)[slot];
        if (group.kind != VALUE_GROUP || tree->slots[slot].is_passive) {
            continue;
        }
        Value *members = scope_slots(scopes, group.id);
        Value *found = NULL;
        uint32_t others = 0;
        for (Value *member = members; member < members + group.count; member++) {
            if (member->kind == VALUE_OBJECT && member->id == object) {
                found = member;
            } else {
                others += member->kind == VALUE_OBJECT;
            }
        }
        if (found && others < tree->slots[slot].fewest) {
            return false;
        }
        if (found) {
            *found = (Value){0};
        }
    }
    return true;
}

static void displace_holder(Scheduler *scheduler, ObjectId object, RunId rival)
{
    Hold *hold = control_hold(scheduler, object);
    RunId holder = hold->run;
    bool is_hurried = rank_level((Rank)scheduler->bookings.items[object].next_rank) == LEVEL_REFLEX;
    Run *run = scheduler_run(scheduler, holder);
    if (!hold->is_spare || !strike_from_cast(scheduler, run, object)) {
        run->rival = run->rival == NONE ? scheduler_run(scheduler, rival)->event : run->rival;
        run_halt(scheduler, holder, OUTCOME_PREEMPTED, is_hurried);
    } else if (runner_has_branch(scheduler->runner, holder, object)) {
        hold->is_leaving = true;
        runner_let_go(scheduler->runner, holder, object, is_hurried);
    } else {
        release_member(scheduler, object);
    }
}

void control_reserve(Scheduler *scheduler, RunId run, Rank rank, ObjectId object)
{
    Booking *booking = &scheduler->bookings.items[object];
    if (booking->next != NONE && scheduler_run(scheduler, booking->next)->phase == RUN_RESERVED) {
        run_lose_reservation(scheduler, booking->next);
    } else if (booking->next != NONE) {
        runner_let_go(scheduler->runner, booking->next, object, false);
    }
    booking->next = run;
    booking->next_rank = rank;
    if (control_hold(scheduler, object)->run != NONE) {
        displace_holder(scheduler, object, run);
    }
}

// A crowd under orders ranks below the story, so that a step can still pull someone out of it.
static Proposal proposal_for_members(const Run *run)
{
    Proposal proposal = run->proposal;
    Level level = rank_level((Rank)proposal.rank);
    if (level == LEVEL_STORY || level == LEVEL_COMMAND) {
        proposal.rank = rank_of(LEVEL_CHORUS, rank_is_protected((Rank)proposal.rank));
    }
    return proposal;
}

void control_claim_member(Scheduler *scheduler, RunId run, ObjectId member)
{
    if (!runner_has_branch(scheduler->runner, run, member) ||
        scheduler->bookings.items[member].next == run ||
        control_hold(scheduler, member)->run == run) {
        return;
    }
    Proposal proposal = proposal_for_members(scheduler_run(scheduler, run));
    if (!scheduler_can_take(scheduler, &proposal, member)) {
        runner_let_go(scheduler->runner, run, member, false);
        return;
    }
    control_reserve(scheduler, run, (Rank)proposal.rank, member);
    admit_if_free(scheduler, member);
}

void control_member_left(Scheduler *scheduler, RunId run, ObjectId member)
{
    if (runner_has_branch(scheduler->runner, run, member)) {
        return;
    }
    const Hold *hold = control_hold(scheduler, member);
    if (scheduler->bookings.items[member].next == run) {
        control_unreserve(scheduler, member);
    } else if (hold->run == run && hold->is_leaving) {
        release_member(scheduler, member);
    }
}
