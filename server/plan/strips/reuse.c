#include "plan/strips/reuse.h"

// A place counts the former actions from 1, with the start before them and the finish after.
typedef struct {
    Partial *partial;
    const IdArray *former;
    Refinements *refinements;
    uint32_t places[LIMIT_PARTIAL_STEPS]; // by step
    IdArray steps;                        // by place, or NONE
} Reuser;

static void refine(Reuser *reuser, Refinement refinement)
{
    ARRAY_PUSH(reuser->refinements, refinement);
    partial_refine(reuser->partial, refinement);
}

// The place since which the fact has been true, or NONE if it is false when it is needed.
static uint32_t find_giver(const Reuser *reuser, uint32_t fact, uint32_t consumer)
{
    const GroundTask *task = reuser->partial->task;
    uint32_t giver = NONE;
    reuser->partial->meter->work += 4 * reuser->places[consumer];
    for (uint32_t place = reuser->places[consumer] - 1; place > 0; place--) {
        uint32_t action = reuser->former->items[place - 1];
        if (ids_have(ground_task_deletes(task, action), fact)) {
            return giver;
        }
        giver = ids_have(ground_task_adds(task, action), fact) ? place : giver;
    }
    return bitset_has(task->start, fact) ? 0 : giver;
}

// The axiom whose first need has been true for longest. The goal's is taken in any case.
static uint32_t find_axiom(const Reuser *reuser, Ids axioms, uint32_t consumer)
{
    uint32_t best = ids_count(axioms) == 1 ? *axioms.first : NONE;
    uint32_t earliest = NONE;
    IDS_EACH (axiom, axioms) {
        uint32_t fact = *ground_task_needs(reuser->partial->task, *axiom).first;
        uint32_t giver = find_giver(reuser, fact, consumer);
        if (giver < earliest) {
            earliest = giver;
            best = *axiom;
        }
    }
    return best;
}

static bool close_condition(Reuser *reuser, uint32_t condition)
{
    Partial *partial = reuser->partial;
    Need need = partial->open.items[condition];
    if (ground_task_is_derived(partial->task, need.fact)) {
        Ids axioms = ground_task_look_up(partial->task->givers, need.fact);
        uint32_t axiom = find_axiom(reuser, axioms, need.consumer);
        if (axiom != NONE) {
            refine(reuser, (Refinement){REFINE_DERIVE, condition, axiom});
        }
        return axiom != NONE;
    }
    uint32_t place = find_giver(reuser, need.fact, need.consumer);
    if (place == NONE) {
        return false;
    }
    if (reuser->steps.items[place] != NONE) {
        refine(reuser, (Refinement){REFINE_LINK, condition, reuser->steps.items[place]});
        return true;
    }
    if (partial->step_count == LIMIT_PARTIAL_STEPS) {
        return false;
    }
    reuser->steps.items[place] = partial->step_count;
    reuser->places[partial->step_count] = place;
    refine(reuser, (Refinement){REFINE_ADD_STEP, condition, reuser->former->items[place - 1]});
    return true;
}

// Threats are settled as the former order had them.
static void protect_links(Reuser *reuser)
{
    Partial *partial = reuser->partial;
    ARRAY_EACH (const Need, link, &partial->links) {
        PARTIAL_EACH_EFFECT (threat, partial, partial->first_deletes.items[link->fact]) {
            if (!partial_threatens(partial, threat->step, *link)) {
                continue;
            }
            bool is_earlier = reuser->places[threat->step] < reuser->places[link->giver];
            refine(reuser, is_earlier ? (Refinement){REFINE_ORDER, threat->step, link->giver}
                                      : (Refinement){REFINE_ORDER, link->consumer, threat->step});
        }
    }
}

void reuse_plan(Partial *partial, const IdArray *former, Refinements *refinements)
{
    Reuser reuser = {partial, former, refinements, .places[STEP_FINISH] = former->count + 1};
    array_pad_ids(&reuser.steps, former->count + 1);
    reuser.steps.items[0] = STEP_START;
    for (uint32_t condition = 0; condition < partial->open.count;) {
        condition += !close_condition(&reuser, condition);
    }
    protect_links(&reuser);
    ARRAY_FREE(&reuser.steps);
}
