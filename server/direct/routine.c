#include "direct/routine.h"

static IdArray *due_in(Routines *routines, uint32_t ticks)
{
    uint32_t tick = routines->scheduler->scene->world.tick + ticks;
    return &routines->due[tick % COUNT_OF(routines->due)];
}

static void look_again(Routines *routines, ObjectId object, uint32_t ticks)
{
    const Model *model = routines->scheduler->scene->model;
    if (model_is_actor(model, object) && !routines->is_due.items[object] &&
        model->objects[object].routine_count > 0) {
        routines->is_due.items[object] = true;
        ARRAY_PUSH(due_in(routines, ticks), object);
    }
}

void routines_init(Routines *routines, Scheduler *scheduler, Ledger *ledger)
{
    routines->scheduler = scheduler;
    ARRAY_RESIZE(&routines->is_due, scheduler->scene->model->actor_count);
    for (ObjectId actor = 0; actor < routines->is_due.count; actor++) {
        look_again(routines, actor, 0);
    }
    for (size_t i = 0; i < COUNT_OF(routines->due); i++) {
        LEDGER_ARRAY(ledger, &routines->due[i]);
    }
    LEDGER_ARRAY(ledger, &routines->is_due);
}

void routines_carry_over(Routines *next, Routines *old, const Mapping *mapping)
{
    ARRAY_EACH (Run, run, &next->scheduler->runs.all) {
        if (run->phase != RUN_VACANT && run->proposal.origin.source == SOURCE_ROUTINE) {
            mapping_update(mapping, NAME_OBJECT, &run->proposal.origin.owner);
        }
    }
    for (size_t i = 0; i < COUNT_OF(next->due); i++) {
        mapping_copy_list(mapping, &next->due[i], &old->due[i]);
    }
    memset(next->is_due.items, 0, next->is_due.count);
    MAPPING_MOVE_ROWS(mapping, &next->is_due, &old->is_due);
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        look_again(next, mapping_object(mapping, *object), 0);
    }
    ARRAY_EACH (const ObjectId, object, &mapping->newcomers) {
        look_again(next, *object, 0);
    }
}

static bool cast_lead(const Model *model, ObjectId actor, Cast *cast)
{
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        const Slot *role = &cast->tree->slots[slot];
        if (slot_is_controlled(role) && !role->is_group &&
            model_object_is(model, actor, role->type)) {
            cast_put(cast, slot, value_object(actor));
            return true;
        }
    }
    return false;
}

static void start_routine(Routines *routines, ObjectId actor)
{
    Scheduler *scheduler = routines->scheduler;
    const Model *model = scheduler->scene->model;
    Proposal proposal = {{SOURCE_ROUTINE, actor}, rank_of(LEVEL_ROUTINE, false), .zone = NONE};
    if (!scheduler_can_take(scheduler, &proposal, actor)) {
        // Nobody tells when a standby has lapsed.
        if (scheduler_is_on_standby(scheduler, actor)) {
            look_again(routines, actor, ROUTINE_RETRY_TICKS);
        }
        return;
    }
    Bid bid = {scheduler, &proposal};
    Casting casting = {scheduler->scene, scheduler->scratch, scheduler_reluctance, &bid,
                       .is_hasty = true};
    const Object *object = &model->objects[actor];
    for (uint32_t i = 0; i < object->routine_count; i++) {
        Cast cast;
        cast_open(&cast, model, object->routines[i]);
        if (cast_lead(model, actor, &cast) && casting_fill(&casting, &cast)) {
            scheduler_dispatch(scheduler, &proposal, &cast);
            return;
        }
    }
    look_again(routines, actor, ROUTINE_RETRY_TICKS);
}

void routines_propose(Routines *routines)
{
    IdArray *freed = &routines->scheduler->freed;
    ARRAY_EACH (const ObjectId, object, freed) {
        look_again(routines, *object, 0);
    }
    freed->count = 0;

    IdArray *due = due_in(routines, 0);
    ARRAY_EACH (const ObjectId, actor, due) {
        routines->is_due.items[*actor] = false;
        start_routine(routines, *actor);
    }
    due->count = 0;
}

void routines_hear(Routines *routines, const News *news)
{
    if (news->kind != NEWS_STARTED && news->outcome == OUTCOME_FAILED) {
        look_again(routines, news->origin.owner, ROUTINE_RETRY_TICKS);
    }
}
