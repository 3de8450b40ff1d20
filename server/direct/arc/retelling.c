#include "direct/arc/retelling.h"

#include "logic/recast.h"
#include "model/likeness.h"

uint32_t retelling_source(const Telling *telling, const Mapping *mapping)
{
    uint32_t id = names_find(&mapping->old->arc_names, telling_name(telling));
    if (id == NONE) {
        return NONE;
    }
    const Arc *arc = &mapping->old->arcs[id];
    bool is_source = arc->step_count <= telling->steps.count;
    for (uint32_t i = 0; is_source && i < arc->step_count; i++) {
        const ToldStep *step = &telling->steps.items[i];
        is_source = step->event == arc->steps[i].order.event &&
                    strcmp(telling_word(telling, step->name), arc->steps[i].name) == 0;
    }
    return is_source ? id : NONE;
}

const Arc *retelling_arc(const Telling *telling, const Mapping *mapping)
{
    uint32_t id = telling->head.verdict == ARC_VACANT ? retelling_source(telling, mapping) : NONE;
    return id != NONE && mapping->is_arc_edited.items[id]
               ? &mapping->next->arcs[mapping_id(mapping, NAME_ARC, id)]
               : NULL;
}

// Most steps are near where they were.
static uint32_t find_name(const Arc *arc, const char *name, uint32_t near)
{
    for (uint32_t i = 0; i < arc->step_count; i++) {
        uint32_t at = (near + i) % arc->step_count;
        if (strcmp(name, arc->steps[at].name) == 0) {
            return at;
        }
    }
    return NONE;
}

// The only step of one arc whose name the other lacks, or NONE.
static uint32_t find_odd_step(const Arc *arc, const Arc *other)
{
    uint32_t odd = NONE;
    for (uint32_t i = 0; i < arc->step_count; i++) {
        if (find_name(other, arc->steps[i].name, i) == NONE) {
            if (odd != NONE) {
                return NONE;
            }
            odd = i;
        }
    }
    return odd;
}

static uint32_t find_step(const Mapping *mapping, const Arc *old, const Arc *next, uint32_t number)
{
    if (number >= old->step_count) {
        return NONE;
    }
    const Step *was = &old->steps[number];
    uint32_t at = find_name(next, was->name, number);
    bool is_renamed = at == NONE && find_odd_step(old, next) == number;
    at = is_renamed ? find_odd_step(next, old) : at;
    return at != NONE && likeness_of_orders(mapping, &was->order, &next->steps[at].order) ? at
                                                                                          : NONE;
}

uint32_t retelling_step(const Telling *telling, const Mapping *mapping, uint32_t number)
{
    return find_step(mapping, &mapping->old->arcs[retelling_source(telling, mapping)],
                     retelling_arc(telling, mapping), number);
}

// The two steps have the same bindings in the same order, so they mention the same `?names`.
static void keep_variables(Telling *next, const ToldStep *step, const Telling *old,
                           const ToldStep *was, Scheduler *scheduler, const Mapping *mapping)
{
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        Variable *variable = &next->variables.items[telling_mention(next, step, i).variable];
        ObjectId object = mapping_object(
            mapping, old->variables.items[telling_mention(old, was, i).variable].object);
        if (variable->object == NONE && object != NONE) {
            variable->object = object;
            telling_bill(next, scheduler, object);
        } else if (variable->object == NONE && step->run != NONE && step->status != STEP_RUNNING) {
            variable->caster = telling_step_number(next, step);
        }
    }
}

// All that is not the author's is kept.
static void keep_progress(ToldStep *step, const ToldStep *was, Scene *scene, const Mapping *mapping)
{
    ToldStep told = *step;
    *step = *was;
    memcpy(step, &told, offsetof(ToldStep, status));
    Cast cast;
    recast_load(&cast, scene, mapping, was->event, was->known);
    cast_store_over(&cast, scene, &step->known);
}

void retelling_open(Telling *next, Telling *old, Scheduler *scheduler, const Mapping *mapping)
{
    const Arc *source = &mapping->old->arcs[retelling_source(old, mapping)];
    const Arc *arc = retelling_arc(old, mapping);
    telling_open(next, scheduler, arc);
    next->head.status = old->head.status;
    next->head.started_tick = old->head.started_tick;
    next->head.status_tick = old->head.status_tick;
    memcpy(next->head.why, old->head.why, sizeof next->head.why);

    for (uint32_t i = 0; i < old->steps.count; i++) {
        const ToldStep *was = &old->steps.items[i];
        uint32_t number = find_step(mapping, source, arc, i);
        if (number != NONE) {
            ToldStep *step = &next->steps.items[number];
            keep_progress(step, was, scheduler->scene, mapping);
            keep_variables(next, step, old, was, scheduler, mapping);
            if (step->run != NONE) {
                scheduler_run(scheduler, step->run)->proposal.origin.item = number;
            }
        }
        scope_drop(&scheduler->scene->world.scopes, was->given);
        scope_drop(&scheduler->scene->world.scopes, was->known);
    }
}
