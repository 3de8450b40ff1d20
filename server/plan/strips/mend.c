#include "plan/strips/mend.h"

// A place counts the former actions from 1, with the start before them and the finish after.
typedef struct {
    Partial *partial;
    const IdArray *former;
    Refinements *refinements;
    uint32_t places[LIMIT_PARTIAL_STEPS]; // by step
    IdArray steps;                        // by place, or NONE
} Mender;

static void refine(Mender *mender, Refinement refinement)
{
    ARRAY_PUSH(mender->refinements, refinement);
    partial_refine(mender->partial, refinement);
}

// The place since which the fact has been true, or NONE if it is false when it is needed.
static uint32_t find_giver(const Mender *mender, uint32_t fact, uint32_t consumer)
{
    const Task *task = mender->partial->task;
    uint32_t giver = NONE;
    mender->partial->meter->work += 4 * mender->places[consumer];
    for (uint32_t place = mender->places[consumer] - 1; place > 0; place--) {
        uint32_t action = mender->former->items[place - 1];
        if (ids_have(task_deletes(task, action), fact)) {
            return giver;
        }
        giver = ids_have(task_adds(task, action), fact) ? place : giver;
    }
    return bitset_has(task->start, fact) ? 0 : giver;
}

// The axiom whose first need has been true for longest. The goal's is taken in any case.
static uint32_t find_axiom(const Mender *mender, Ids axioms, uint32_t consumer)
{
    uint32_t best = ids_count(axioms) == 1 ? *axioms.first : NONE;
    uint32_t earliest = NONE;
    IDS_EACH (axiom, axioms) {
        uint32_t fact = *task_needs(mender->partial->task, *axiom).first;
        uint32_t giver = find_giver(mender, fact, consumer);
        if (giver < earliest) {
            earliest = giver;
            best = *axiom;
        }
    }
    return best;
}

static bool close_condition(Mender *mender, uint32_t condition)
{
    Partial *partial = mender->partial;
    Need need = partial->open.items[condition];
    if (task_is_derived(partial->task, need.fact)) {
        Ids axioms = task_look_up(partial->task->givers, need.fact);
        uint32_t axiom = find_axiom(mender, axioms, need.consumer);
        if (axiom != NONE) {
            refine(mender, (Refinement){REFINE_DERIVE, condition, axiom});
        }
        return axiom != NONE;
    }
    uint32_t place = find_giver(mender, need.fact, need.consumer);
    if (place == NONE) {
        return false;
    }
    if (mender->steps.items[place] != NONE) {
        refine(mender, (Refinement){REFINE_LINK, condition, mender->steps.items[place]});
        return true;
    }
    if (partial->step_count == LIMIT_PARTIAL_STEPS) {
        return false;
    }
    mender->steps.items[place] = partial->step_count;
    mender->places[partial->step_count] = place;
    refine(mender, (Refinement){REFINE_ADD_STEP, condition, mender->former->items[place - 1]});
    return true;
}

// Threats are settled as the former order had them.
static void protect_links(Mender *mender)
{
    Partial *partial = mender->partial;
    ARRAY_EACH (const Need, link, &partial->links) {
        PARTIAL_EACH_EFFECT (threat, partial, partial->first_deletes.items[link->fact]) {
            if (!partial_threatens(partial, threat->step, *link)) {
                continue;
            }
            bool is_earlier = mender->places[threat->step] < mender->places[link->giver];
            refine(mender, is_earlier ? (Refinement){REFINE_ORDER, threat->step, link->giver}
                                      : (Refinement){REFINE_ORDER, link->consumer, threat->step});
        }
    }
}

void mend_plan(Partial *partial, const IdArray *former, Refinements *refinements)
{
    Mender mender = {partial, former, refinements, .places[STEP_FINISH] = former->count + 1};
    array_pad_ids(&mender.steps, former->count + 1);
    mender.steps.items[0] = STEP_START;
    for (uint32_t condition = 0; condition < partial->open.count;) {
        condition += !close_condition(&mender, condition);
    }
    protect_links(&mender);
    ARRAY_FREE(&mender.steps);
}
