#include "plan/story/storyline.h"

enum {
    OBJECTS_PER_EFFORT = 16
};

void story_step_cast(const StoryStep *step, const Scene *scene, const ObjectId *variables,
                     Cast *cast)
{
    cast_from_order(cast, scene, &step->order, NULL);
    for (uint32_t i = 0; variables && i < step->order.binding_count; i++) {
        const Binding *binding = &step->order.bindings[i];
        if (binding->variable != NONE && variables[binding->variable] != NONE) {
            cast_put(cast, binding->slot, value_object(variables[binding->variable]));
        }
    }
}

uint32_t story_steps_find(const StorySteps *steps, uint32_t id)
{
    for (uint32_t i = 0; i < steps->count; i++) {
        if (steps->items[i].id == id) {
            return i;
        }
    }
    return NONE;
}

void story_steps_copy(StorySteps *to, const StorySteps *from)
{
    to->count = 0;
    ARRAY_EACH (const StoryStep, step, from) {
        ARRAY_PUSH(to, *step);
    }
}

void story_steps_drop_planned(StorySteps *steps)
{
    for (uint32_t place = steps->count; place-- > 0;) {
        if (steps->items[place].is_planned && !steps->items[place].is_under_way) {
            ARRAY_REMOVE(steps, place);
        }
    }
}

static void name_value(Storyline *storyline, Value value)
{
    if (value.kind == VALUE_OBJECT) {
        ARRAY_PUSH(&storyline->named, value.id);
    }
}

void storyline_list_named(Storyline *storyline)
{
    ARRAY_EACH (const StoryStep, step, &storyline->steps) {
        for (uint32_t i = 0; i < step->order.binding_count; i++) {
            name_value(storyline, step->order.bindings[i].value);
        }
    }
    for (uint32_t i = 0; i < storyline->goal.clause_count; i++) {
        const Clause *clause = &storyline->goal.clauses[i];
        for (uint32_t k = 0; k < clause->literal_count; k++) {
            name_value(storyline, clause->literals[k].operands[0].value);
            name_value(storyline, clause->literals[k].operands[1].value);
        }
    }
    array_sort_ids(&storyline->named);
}

void storyline_free(Storyline *storyline)
{
    ARRAY_FREE(&storyline->steps);
    ARRAY_FREE(&storyline->named);
    names_free(&storyline->step_names);
    arena_free(&storyline->arena);
}

bool storyline_can_use(const Storyline *storyline, ObjectId object, bool is_controlled)
{
    uint32_t least_rank = storyline->scheduler->bookings.items[object].least_rank;
    return !scene_lacks(storyline->scene, object) &&
           (!is_controlled || storyline->proposal.rank >= least_rank);
}

void storyline_explain_lost(const Storyline *storyline, ObjectId object, Text *why)
{
    if (!scene_lacks(storyline->scene, object)) {
        scheduler_explain_busy(storyline->scheduler, object, why);
    } else {
        text_printf(why, "%s is gone", model_object_name(storyline->scene->model, object));
    }
}

float storyline_reluctance(const void *context, ObjectId object, bool is_controlled)
{
    const Storyline *storyline = context;
    if (!storyline_can_use(storyline, object, is_controlled)) {
        return INFINITY;
    }
    const Scheduler *scheduler = storyline->scheduler;
    if (scheduler->bookings.items[object].billings || array_has_id(&storyline->named, object)) {
        return BILLED_RELUCTANCE_M;
    }
    bool is_busy = is_controlled && !scheduler_can_take(scheduler, &storyline->proposal, object);
    return is_busy ? BUSY_RELUCTANCE_M : 0;
}

void storyline_count_pass(Storyline *storyline)
{
    storyline->effort += 1 + model_object_count(storyline->scene->model) / OBJECTS_PER_EFFORT;
}

void picks_put(const Picks *picks, Cast *cast)
{
    uint64_t open = cast_open_roles(cast);
    for (uint32_t i = 0; i < picks->count; i++) {
        if (open & slot_bit(picks->items[i].slot)) {
            cast_put(cast, picks->items[i].slot, value_object(picks->items[i].object));
        }
    }
}

Picks picks_without(const Picks *picks, uint32_t slot)
{
    Picks rest = {0};
    for (uint32_t i = 0; i < picks->count; i++) {
        if (picks->items[i].slot != slot) {
            rest.items[rest.count++] = picks->items[i];
        }
    }
    return rest;
}

void picks_exchange(Picks *picks, const Picks *from, const Picks *to)
{
    for (Pick *pick = picks->items; pick < picks->items + picks->count; pick++) {
        uint32_t i = 0;
        while (i < from->count && from->items[i].object != pick->object) {
            i++;
        }
        pick->object = i < from->count ? to->items[i].object : pick->object;
    }
}

bool picks_are_same(const Picks *a, const Picks *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}
