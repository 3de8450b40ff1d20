#include "plan/strips/states.h"

#include "base/memory.h"

static size_t state_size(const States *states)
{
    return states->task->state_words * sizeof(uint64_t);
}

static uint32_t add_current(States *states, Transition origin)
{
    uint32_t length = 2 * states->task->state_words;
    memcpy(states->row, states->current, state_size(states));
    uint32_t number = tuples_add(&states->table, states->row, length);
    if (number == states->origins.count) {
        ARRAY_PUSH(&states->origins, origin);
    }
    return number;
}

void states_init(States *states, const GroundTask *task, Meter *meter)
{
    *states = (States){
        .task = task,
        .meter = meter,
        .current = MEMORY_NEW(uint64_t, task->state_words),
        .row = MEMORY_NEW(uint32_t, 2 * task->state_words),
    };
    memcpy(states->current, task->start, state_size(states));
    add_current(states, (Transition){NONE, NONE});
}

void states_free(States *states)
{
    tuples_free(&states->table);
    ARRAY_FREE(&states->origins);
    free(states->current);
    free(states->row);
}

size_t states_size(const States *states)
{
    return tuples_size(&states->table) + states->origins.capacity * sizeof(Transition);
}

void states_load(States *states, uint32_t number)
{
    memcpy(states->current, tuples_get(&states->table, number), state_size(states));
}

uint32_t states_reach(States *states, Transition origin)
{
    const GroundTask *task = states->task;
    states_load(states, origin.parent);
    ground_task_apply(task, origin.action, states->current);
    states->meter->work +=
        6 * WORK_PER_LOOKUP + 4 * task->state_words + 2 * (task->actions.count - task->first_axiom);
    return add_current(states, origin);
}

void states_trace(const States *states, uint32_t number, IdArray *actions)
{
    uint32_t count = 0;
    for (uint32_t at = number; at; at = states->origins.items[at].parent) {
        count++;
    }
    ARRAY_RESIZE(actions, count);
    for (uint32_t at = number; at; at = states->origins.items[at].parent) {
        actions->items[--count] = states->origins.items[at].action;
    }
}
