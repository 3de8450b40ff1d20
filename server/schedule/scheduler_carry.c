// Stopping the runs that an edit upsets, and carrying the rest over to the edited model.
#include "schedule/control.h"

#include "base/memory.h"
#include "schedule/runs.h"

bool scheduler_release_upset(Scheduler *scheduler, const Mapping *mapping)
{
    bool has_any = false;
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        if (!mapping_upsets(mapping, *object)) {
            continue;
        }
        has_any = true;
        if (control_hold(scheduler, *object)->is_spare) {
            control_displace(scheduler, *object, RIVAL_EDIT, true);
        }
        runner_halt_branches(scheduler->runner, *object);
    }
    return has_any;
}

static bool is_scope_upset(const Scopes *scopes, ScopeId scope, const Mapping *mapping)
{
    const Value *values = scope_slots(scopes, scope);
    for (const Value *value = values; value < values + scope_size(scopes, scope); value++) {
        if (value->kind == VALUE_OBJECT ? mapping_upsets(mapping, value->id)
                                        : mapping_loses_value(mapping, *value)) {
            return true;
        }
    }
    return false;
}

// Once a run has its cast, the cast that was asked for no longer matters.
static bool is_upset_in_itself(const Scheduler *scheduler, const Mapping *mapping, const Run *run)
{
    const Scopes *scopes = &scheduler->scene->world.scopes;
    return !mapping_keeps_event(mapping, run->event) ||
           mapping_loses(mapping, NAME_ZONE, run->proposal.zone) ||
           is_scope_upset(scopes, run->scope != NONE ? run->scope : run->asked, mapping);
}

void scheduler_find_upset(const Scheduler *scheduler, const Mapping *mapping, bool *is_upset)
{
    runner_find_upset(scheduler->runner, mapping, is_upset);
    for (RunId id = 0; id < scheduler->runs.all.count; id++) {
        const Run *run = scheduler_run(scheduler, id);
        if (run->phase != RUN_VACANT && is_upset_in_itself(scheduler, mapping, run)) {
            is_upset[id] = true;
        }
    }
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        RunId holder = control_hold(scheduler, *object)->run;
        if (holder != NONE && mapping_upsets(mapping, *object)) {
            is_upset[holder] = true;
        }
    }
}

void scheduler_stop_for_edit(Scheduler *scheduler, RunId id)
{
    Run *run = scheduler_run(scheduler, id);
    if (run->phase < RUN_RUNNING) {
        run_refuse(scheduler, id, OUTCOME_PREEMPTED, "the world was edited");
        return;
    }
    run->rival = run->phase == RUN_RUNNING ? RIVAL_EDIT : run->rival;
    run_halt(scheduler, id, OUTCOME_PREEMPTED, true);
}

void scheduler_rush(Scheduler *scheduler, RunId id)
{
    run_start_if_free(scheduler, id);
    RunPhase phase = scheduler_run(scheduler, id)->phase;
    if (phase == RUN_RUNNING) {
        runner_hurry(scheduler->runner, id);
    } else if (phase == RUN_RESERVED) {
        scheduler_stop_for_edit(scheduler, id);
    }
}

static void map_run(const Mapping *mapping, Run *run)
{
    mapping_update(mapping, NAME_EVENT, &run->event);
    mapping_update(mapping, NAME_ZONE, &run->proposal.zone);
    mapping_update(mapping, NAME_OBJECT, &run->first_held);
    mapping_update(mapping, NAME_OBJECT, &run->awaited);
    run->rival = mapping_loses(mapping, NAME_EVENT, run->rival)
                     ? RIVAL_EDIT
                     : mapping_id(mapping, NAME_EVENT, run->rival);
}

static void map_ids(Scheduler *scheduler, const Mapping *mapping)
{
    ARRAY_EACH (Run, run, &scheduler->runs.all) {
        if (run->phase != RUN_VACANT) {
            map_run(mapping, run);
        }
    }
    for (ObjectId object = 0; object < scheduler->bookings.count; object++) {
        if (control_hold(scheduler, object)->run != NONE) {
            ChainLink *link = &scheduler->bookings.items[object].held;
            mapping_update(mapping, NAME_OBJECT, &link->previous);
            mapping_update(mapping, NAME_OBJECT, &link->next);
        }
    }
}

void scheduler_carry_over(Scheduler *next, Scheduler *old, const Mapping *mapping)
{
    MEMORY_SWAP(&next->runs, &old->runs);
    MAPPING_MOVE_ROWS(mapping, &next->bookings, &old->bookings);
    next->first_waiting = old->first_waiting;
    next->first_reserved = old->first_reserved;
    next->proposal_count = old->proposal_count;
    next->start_count = old->start_count;
    mapping_copy_list(mapping, &next->freed, &old->freed);
    if (!mapping->keeps_ids) {
        map_ids(next, mapping);
    }
    // An absent actor whom the edit has placed anew is back.
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        ObjectId id = mapping_object(mapping, *object);
        if (id != NONE) {
            next->bookings.items[id].least_rank = control_least_rank(next->scene, id);
        }
    }
}
