#include "plan/strips/partial.h"

#include "base/memory.h"

void partial_init(Partial *partial, const GroundTask *task, Meter *meter)
{
    *partial = (Partial){
        .task = task,
        .meter = meter,
        .taken_from_start = MEMORY_NEW(uint64_t, task->state_words),
    };
    array_pad_ids(&partial->first_adds, task->fact_count);
    array_pad_ids(&partial->first_deletes, task->fact_count);
    partial_clear(partial);
}

void partial_free(Partial *partial)
{
    ARRAY_FREE(&partial->open);
    ARRAY_FREE(&partial->links);
    ARRAY_FREE(&partial->effects);
    ARRAY_FREE(&partial->first_adds);
    ARRAY_FREE(&partial->first_deletes);
    free(partial->taken_from_start);
}

void partial_clear(Partial *partial)
{
    for (uint32_t step = STEP_FIRST_ACTION; step < partial->step_count; step++) {
        IDS_EACH (fact, ground_task_adds(partial->task, partial->actions[step])) {
            partial->first_adds.items[*fact] = NONE;
        }
        IDS_EACH (fact, ground_task_deletes(partial->task, partial->actions[step])) {
            partial->first_deletes.items[*fact] = NONE;
        }
    }
    memset(partial->successors, 0, partial->step_count * sizeof *partial->successors);
    memset(partial->taken_from_start, 0, partial->task->state_words * sizeof(uint64_t));
    partial->step_count = STEP_FIRST_ACTION;
    partial->open.count = partial->links.count = partial->effects.count = 0;
    bitset_add(partial->successors[STEP_START], STEP_FINISH);
    ARRAY_PUSH(&partial->open, (Need){FACT_GOAL, STEP_FINISH});
}

static void order(Partial *partial, uint32_t earlier, uint32_t later)
{
    if (partial_precedes(partial, earlier, later)) {
        return;
    }
    for (uint32_t step = STEP_FIRST_ACTION; step < partial->step_count; step++) {
        if (step == earlier || partial_precedes(partial, step, earlier)) {
            bitset_add(partial->successors[step], later);
            bitset_add_all(partial->successors[step], partial->successors[later], STEP_SET_WORDS);
        }
    }
    partial->meter->work += partial->step_count;
}

static void open_needs(Partial *partial, uint32_t action, uint32_t consumer)
{
    IDS_EACH (fact, ground_task_needs(partial->task, action)) {
        bool is_used_up =
            consumer != STEP_FINISH &&
            ids_have(ground_task_deletes(partial->task, partial->actions[consumer]), *fact);
        if (*fact != FACT_ALWAYS) {
            ARRAY_PUSH(&partial->open, (Need){*fact, consumer, .is_used_up = is_used_up});
        }
    }
}

static void add_effects(Partial *partial, uint32_t step, Ids facts, IdArray *firsts)
{
    IDS_EACH (fact, facts) {
        ARRAY_PUSH(&partial->effects, (StepEffect){step, firsts->items[*fact]});
        firsts->items[*fact] = partial->effects.count - 1;
    }
}

static uint32_t add_step(Partial *partial, uint32_t action)
{
    assert(partial->step_count < LIMIT_PARTIAL_STEPS);
    uint32_t step = partial->step_count++;
    partial->actions[step] = action;
    bitset_add(partial->successors[STEP_START], step);
    bitset_add(partial->successors[step], STEP_FINISH);
    add_effects(partial, step, ground_task_adds(partial->task, action), &partial->first_adds);
    add_effects(partial, step, ground_task_deletes(partial->task, action), &partial->first_deletes);
    open_needs(partial, action, step);
    partial->meter->work += 24;
    return step;
}

static void add_link(Partial *partial, Need need, uint32_t giver)
{
    need.giver = giver;
    ARRAY_PUSH(&partial->links, need);
    order(partial, giver, need.consumer);
    if (need.is_used_up && giver == STEP_START) {
        bitset_add(partial->taken_from_start, need.fact);
    }
    PARTIAL_EACH_EFFECT (add, partial, partial->first_adds.items[need.fact]) {
        add->is_taken |= need.is_used_up && add->step == giver;
    }
}

void partial_refine(Partial *partial, Refinement refinement)
{
    partial->meter->work += 12;
    if (refinement.kind == REFINE_ORDER) {
        order(partial, refinement.subject, refinement.object);
        return;
    }
    Need need = partial->open.items[refinement.subject];
    ARRAY_REMOVE(&partial->open, refinement.subject);
    if (refinement.kind == REFINE_DERIVE) {
        open_needs(partial, refinement.object, need.consumer);
    } else if (refinement.kind == REFINE_LINK) {
        add_link(partial, need, refinement.object);
    } else {
        add_link(partial, need, add_step(partial, refinement.object));
    }
}

// A step has more successors than any that comes after it.
void partial_linearize(const Partial *partial, IdArray *actions)
{
    actions->count = 0;
    for (uint32_t step = STEP_FIRST_ACTION; step < partial->step_count; step++) {
        uint32_t others = LIMIT_PARTIAL_STEPS;
        for (uint32_t i = 0; i < STEP_SET_WORDS; i++) {
            others -= (uint32_t)__builtin_popcountll(partial->successors[step][i]);
        }
        ARRAY_PUSH(actions, others * LIMIT_PARTIAL_STEPS + step);
    }
    array_sort_ids(actions);
    ARRAY_EACH (uint32_t, key, actions) {
        *key = partial->actions[*key % LIMIT_PARTIAL_STEPS];
    }
}
