// What an edit of the world leaves of a plan.
#include "direct/arc/plans.h"

bool plans_keep_step(const ToldStep *step, const Mapping *mapping)
{
    bool is_kept = mapping_keeps_event(mapping, step->event);
    for (uint32_t i = 0; i < step->picks.count; i++) {
        is_kept = is_kept && mapping_object(mapping, step->picks.items[i].object) != NONE;
    }
    return is_kept;
}

// Only `waits`, waivers and runs know the planner's steps by number.
static void remove_step(Arcs *arcs, Telling *telling, uint32_t number)
{
    Scopes *scopes = &arcs->scheduler->scene->world.scopes;
    assert(telling->steps.items[number].run == NONE);
    scope_drop(scopes, telling->steps.items[number].given);
    scope_drop(scopes, telling->steps.items[number].known);
    ARRAY_REMOVE(&telling->steps, number);
    for (uint32_t i = 0; i < telling->steps.count; i++) {
        ToldStep *step = &telling->steps.items[i];
        step->waits = (Stretch){0};
        if (step->run != NONE) {
            scheduler_run(arcs->scheduler, step->run)->proposal.origin.item = i;
        }
    }
    arcs->version++;
}

void plans_make_way(Arcs *arcs, Telling *telling, const Mapping *mapping)
{
    for (uint32_t number = telling->steps.count; number-- > 0;) {
        ToldStep *step = &telling->steps.items[number];
        if (plans_keep_step(step, mapping)) {
            continue;
        }
        if (step->is_planned) {
            remove_step(arcs, telling, number);
        } else {
            step->picks = (Picks){0};
            step->is_firm = false;
        }
    }
}

static void map_picks(Picks *picks, const Mapping *mapping)
{
    for (uint32_t i = 0; i < picks->count; i++) {
        mapping_update(mapping, NAME_OBJECT, &picks->items[i].object);
    }
}

void plans_carry_over(Telling *telling, const Mapping *mapping)
{
    if (mapping->keeps_ids && !mapping->is_eventful) {
        return;
    }
    ARRAY_EACH (ToldStep, step, &telling->steps) {
        map_picks(&step->picks, mapping);
    }
    // A renaming must not change the story, whether or not it moves ids. Only a search cannot last.
    if (!mapping->is_eventful && !telling->plan.is_repairing) {
        ARRAY_EACH (Ban, ban, &telling->bans) {
            mapping_update(mapping, NAME_EVENT, &ban->event);
            map_picks(&ban->picks, mapping);
        }
        return;
    }
    // What failed, or was out of reach, gets another chance.
    telling->bans.count = 0;
    repair_free(&telling->repair);
    telling->plan.is_repairing = false;
    telling->plan.is_stirred = true;
    telling->plan.rest_end_tick = 0;
}
