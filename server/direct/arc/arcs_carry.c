#include "direct/arc/arcs_carry.h"

#include "base/memory.h"
#include "direct/arc/agenda.h"
#include "direct/arc/plans.h"
#include "direct/arc/retelling.h"
#include "direct/arc/steps.h"
#include "logic/recast.h"

static bool loses_literal(const Mapping *mapping, const GoalLiteral *literal)
{
    NameKind kind = mapping_kind_of_atom(literal->kind);
    bool is_lost = kind != NAME_KIND_COUNT && mapping_loses(mapping, kind, literal->id);
    for (size_t i = 0; i < COUNT_OF(literal->operands); i++) {
        const Operand *operand = &literal->operands[i];
        is_lost = is_lost || mapping_loses_value(mapping, operand->value) ||
                  mapping_loses_value(mapping, literal->judges[i]) ||
                  (operand->member_kind != MEMBER_NONE &&
                   mapping_loses(mapping, mapping_kind_of_member(operand), operand->member));
    }
    return is_lost;
}

static void map_literal(World *world, const Mapping *mapping, GoalLiteral *literal)
{
    NameKind kind = mapping_kind_of_atom(literal->kind);
    if (kind != NAME_KIND_COUNT) {
        mapping_update(mapping, kind, &literal->id);
    }
    for (size_t i = 0; i < COUNT_OF(literal->operands); i++) {
        Operand *operand = &literal->operands[i];
        operand->value = world_map_value(world, mapping, operand->value);
        literal->judges[i] = world_map_value(world, mapping, literal->judges[i]);
        if (operand->member_kind != MEMBER_NONE) {
            mapping_update(mapping, mapping_kind_of_member(operand), &operand->member);
        }
    }
}

// The arc has been deleted, or the event of a step has, or something that its goal reads.
static bool is_lost(const Telling *telling, const Mapping *mapping)
{
    if (retelling_arc(telling, mapping)) {
        return false;
    }
    bool is_any_lost = mapping_loses(mapping, NAME_ARC, retelling_source(telling, mapping));
    ARRAY_EACH (const ToldStep, step, &telling->steps) {
        is_any_lost =
            is_any_lost || (!step->is_planned && mapping_loses(mapping, NAME_EVENT, step->event));
    }
    ARRAY_EACH (const GoalLiteral, literal, &telling->goal) {
        is_any_lost = is_any_lost || loses_literal(mapping, literal);
    }
    return is_any_lost;
}

void arcs_stop_lost(Arcs *arcs, const Mapping *mapping)
{
    ARRAY_EACH (const uint32_t, number, &arcs->in_use) {
        const Telling *telling = &arcs->tellings[*number];
        if (telling->head.verdict == ARC_VACANT && is_lost(telling, mapping)) {
            arcs_stop(arcs, telling_name(telling));
        }
    }
}

bool arcs_lose_run(const Arcs *arcs, const Mapping *mapping, Origin origin)
{
    const Telling *telling = &arcs->tellings[origin.owner];
    if (retelling_arc(telling, mapping)) {
        return retelling_step(telling, mapping, origin.item) == NONE;
    }
    const ToldStep *step = &telling->steps.items[origin.item];
    if (step->is_planned) {
        return !plans_keep_step(step, mapping) || is_lost(telling, mapping);
    }
    Text why = {0};
    bool fits = recast_fits(arcs->scheduler->scene, mapping, step->event, step->given, &why);
    ARRAY_FREE(&why);
    return !fits || is_lost(telling, mapping);
}

static void block_unfit_steps(Arcs *arcs, Telling *telling, const Mapping *mapping)
{
    ARRAY_EACH (ToldStep, step, &telling->steps) {
        Text why = {0};
        if (telling->head.verdict == ARC_VACANT && step->status < STEP_DONE &&
            !step_lacks_cast(step) &&
            !recast_fits(arcs->scheduler->scene, mapping, step->event, step->given, &why)) {
            step_set_status(arcs, telling, step, STEP_BLOCKED, text_string(&why));
            step->next_try_tick = NONE;
        }
        ARRAY_FREE(&why);
    }
}

void arcs_make_way(Arcs *arcs, const Mapping *mapping)
{
    for (uint32_t i = arcs->in_use.count; i-- > 0;) {
        Telling *telling = &arcs->tellings[arcs->in_use.items[i]];
        if (is_lost(telling, mapping)) {
            telling_close(telling, arcs->scheduler->scene);
            ARRAY_REMOVE(&arcs->in_use, i);
        } else if (retelling_arc(telling, mapping)) {
            telling_unbill(telling, arcs->scheduler);
        } else {
            plans_make_way(arcs, telling, mapping);
            block_unfit_steps(arcs, telling, mapping);
            agenda_forget(&telling->agenda);
        }
    }
}

static void refit_scope(Scene *scene, const Mapping *mapping, EventId event, ScopeId *scope)
{
    Cast cast;
    recast_load(&cast, scene, mapping, event, *scope);
    cast_store_over(&cast, scene, scope);
}

// A `?name` whose role is gone is no longer mentioned.
static void refit_mentions(Telling *telling, ToldStep *step, const Mapping *mapping)
{
    const Tree *was = model_event_tree(mapping->old, step->event);
    const Tree *is = model_event_tree(mapping->next, mapping_id(mapping, NAME_EVENT, step->event));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        VariableUse use = telling_mention(telling, step, i);
        use.slot = recast_find_slot(is, was->slots[use.slot].name);
        if (use.slot != NONE && is->slots[use.slot].kind == SLOT_OBJECT) {
            telling->mentions.items[step->mentions.first + kept++] = use;
        }
    }
    step->mentions.count = kept;
}

static void map_telling(Telling *telling, Scene *scene, const Mapping *mapping)
{
    plans_carry_over(telling, mapping);
    ARRAY_EACH (ToldStep, step, &telling->steps) {
        if (!mapping_keeps_event(mapping, step->event)) {
            refit_scope(scene, mapping, step->event, &step->given);
            refit_scope(scene, mapping, step->event, &step->known);
            refit_mentions(telling, step, mapping);
        }
        mapping_update(mapping, NAME_EVENT, &step->event);
    }
    // One whose object is gone is cast again.
    ARRAY_EACH (Variable, variable, &telling->variables) {
        mapping_update(mapping, NAME_OBJECT, &variable->object);
    }
    ARRAY_EACH (GoalLiteral, literal, &telling->goal) {
        map_literal(&scene->world, mapping, literal);
    }
    IdArray billed = {0};
    mapping_copy_list(mapping, &billed, &telling->billed);
    ARRAY_FREE(&telling->billed);
    telling->billed = billed;
}

// The edit may be just what a blocked step was waiting for.
static void look_again(Telling *telling, uint32_t now)
{
    ARRAY_EACH (ToldStep, step, &telling->steps) {
        if (step->status == STEP_BLOCKED && !step_lacks_cast(step)) {
            step->failed_version = NONE;
            step->next_try_tick = now;
        }
    }
    telling->head.next_look_tick = now;
    telling->head.has_changed = true;
    telling->plan.is_stirred = true;
}

void arcs_carry_over(Arcs *next, Arcs *old, const Mapping *mapping)
{
    Scene *scene = next->scheduler->scene;
    arcs_drop_solvers(old);
    MEMORY_SWAP(&next->in_use, &old->in_use);
    next->version = old->version;
    ARRAY_EACH (const uint32_t, number, &next->in_use) {
        Telling *telling = &next->tellings[*number];
        bool is_retold = retelling_arc(&old->tellings[*number], mapping);
        if (is_retold) {
            retelling_open(telling, &old->tellings[*number], next->scheduler, mapping);
        } else {
            MEMORY_SWAP(telling, &old->tellings[*number]);
            map_telling(telling, scene, mapping);
        }
        if ((is_retold || mapping->is_eventful) && !telling_has_ended(telling)) {
            look_again(telling, scene->world.tick);
        }
        next->version += is_retold;
    }
    next->version += !mapping->keeps_ids || mapping->is_eventful;
}
