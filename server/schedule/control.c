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
    const Origin *older = &scheduler_run(scheduler, incumbent)->proposal.origin;
    return newer.source == SOURCE_PLAYER && older->source == SOURCE_PLAYER &&
           newer.owner == older->owner && newer.item > older->item;
}

static bool is_shut_out(const Scheduler *scheduler, const Proposal *proposal, ObjectId object)
{
    uint32_t player = world_player(&scheduler->scene->world, object);
    bool is_intruder = player != NONE && proposal->origin.source == SOURCE_PLAYER &&
                       proposal->origin.owner != player;
    return is_intruder || proposal->rank < scheduler->bookings.items[object].least_rank;
}

bool scheduler_can_take(const Scheduler *scheduler, const Proposal *proposal, ObjectId object)
{
    const Booking *booking = &scheduler->bookings.items[object];
    const Hold *hold = control_hold(scheduler, object);
    if (booking->least_rank && is_shut_out(scheduler, proposal, object)) {
        return false;
    }
    if (scheduler_is_on_standby(scheduler, object) &&
        rank_level((Rank)proposal->rank) <= LEVEL_CROWD) {
        return false;
    }
    return (booking->next == NONE ||
            outranks(scheduler, proposal, booking->next, booking->next_rank)) &&
           (hold->run == NONE || outranks(scheduler, proposal, hold->run, hold->rank));
}

void scheduler_explain_busy(const Scheduler *scheduler, ObjectId object, Text *why)
{
    const Scene *scene = scheduler->scene;
    text_printf(why, "%s is ", model_object_name(scene->model, object));
    if (scene_footing(scene, object) == FOOTING_LIFTED || scene_lacks(scene, object)) {
        text_printf(why, scene_has(scene, object) ? "in a player's hand" : "absent");
        return;
    }
    RunId id = control_occupier(scheduler, object);
    const Run *run = id == NONE ? NULL : scheduler_run(scheduler, id);
    if (!run && world_player(&scene->world, object) == NONE &&
        scheduler_is_on_standby(scheduler, object)) {
        text_printf(why, "waiting for a pinned step");
    } else if (!run || world_player(&scene->world, object) != NONE) {
        text_printf(why, "possessed by a player");
    }
    if (run) {
        text_printf(why, "%sbusy with %s (%s)",
                    world_player(&scene->world, object) != NONE ? ", and " : "",
                    names_get(&scene->model->event_names, run->event),
                    level_names[rank_level((Rank)run->proposal.rank)]);
    }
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
    world_note_status(&scheduler->scene->world, object);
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
    world_note_status(&scheduler->scene->world, object);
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

// False if it is a member, and too few would be left without it.
static bool strike_from_group(Scopes *scopes, Value group, uint32_t fewest, ObjectId object)
{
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
    if (found && others >= fewest) {
        *found = (Value){0};
    }
    return !found || others >= fewest;
}

// Takes an object out of its group, unless that would leave too few. One of a crowd is in none.
static bool strike_from_cast(Scheduler *scheduler, const Run *run, ObjectId object)
{
    Scopes *scopes = &scheduler->scene->world.scopes;
    const Tree *tree = model_event_tree(scheduler->scene->model, run->event);
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        Value group = scope_slots(scopes, run->scope)[slot];
        if (group.kind == VALUE_GROUP && !tree->slots[slot].is_passive &&
            !strike_from_group(scopes, group, tree->slots[slot].fewest, object)) {
            return false;
        }
    }
    return true;
}

void control_displace(Scheduler *scheduler, ObjectId object, EventId rival, bool is_hurried)
{
    Hold *hold = control_hold(scheduler, object);
    RunId holder = hold->run;
    Run *run = scheduler_run(scheduler, holder);
    if (!hold->is_spare || !strike_from_cast(scheduler, run, object)) {
        run->rival = run->rival == NONE ? rival : run->rival;
        run_halt(scheduler, holder, OUTCOME_PREEMPTED, is_hurried);
    } else if (runner_has_branch(scheduler->runner, holder, object)) {
        hold->is_leaving = true;
        runner_let_go(scheduler->runner, holder, object, is_hurried);
    } else {
        release_member(scheduler, object);
    }
}

static void displace_next(Scheduler *scheduler, ObjectId object)
{
    RunId next = scheduler->bookings.items[object].next;
    if (next != NONE && scheduler_run(scheduler, next)->phase == RUN_RESERVED) {
        run_lose_reservation(scheduler, next);
    } else if (next != NONE) {
        runner_let_go(scheduler->runner, next, object, false);
        scheduler->bookings.items[object].next = NONE;
    }
}

void control_reserve(Scheduler *scheduler, RunId run, Rank rank, ObjectId object)
{
    Booking *booking = &scheduler->bookings.items[object];
    displace_next(scheduler, object);
    booking->next = run;
    booking->next_rank = rank;
    if (control_hold(scheduler, object)->run != NONE) {
        control_displace(scheduler, object, scheduler_run(scheduler, run)->event,
                         rank_level(rank) == LEVEL_REFLEX);
    }
}

static bool is_unwelcome(const Scheduler *scheduler, RunId run, Rank rank, ObjectId object)
{
    if (run == NONE) {
        return false;
    }
    Proposal proposal = scheduler_run(scheduler, run)->proposal;
    proposal.rank = rank;
    return is_shut_out(scheduler, &proposal, object);
}

uint32_t control_least_rank(const Scene *scene, ObjectId object)
{
    if (model_is_actor(scene->model, object) && scene_lacks(scene, object)) {
        return RANK_UNREACHABLE;
    }
    if (scene_footing(scene, object) == FOOTING_LIFTED) {
        return LEVEL_REFLEX;
    }
    return world_player(&scene->world, object) != NONE ? LEVEL_COMMAND : 0;
}

void scheduler_shut_out(Scheduler *scheduler, ObjectId object)
{
    Booking *booking = &scheduler->bookings.items[object];
    const Hold *hold = control_hold(scheduler, object);
    booking->least_rank = control_least_rank(scheduler->scene, object);
    ARRAY_PUSH(&scheduler->freed, object);
    if (is_unwelcome(scheduler, booking->next, (Rank)booking->next_rank, object)) {
        displace_next(scheduler, object);
    }
    if (is_unwelcome(scheduler, hold->run, hold->rank, object)) {
        control_displace(scheduler, object, NONE, false);
    }
}

void scheduler_cut_short(Scheduler *scheduler, ObjectId object)
{
    displace_next(scheduler, object);
    if (control_hold(scheduler, object)->run != NONE) {
        control_displace(scheduler, object, NONE, true);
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
