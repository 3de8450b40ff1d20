#include "plan/strips/task.h"

#include "base/memory.h"

static inline FactIndex make_index(const Task *task, Ids (*facts_of)(const Task *, uint32_t))
{
    uint32_t *starts = MEMORY_NEW(uint32_t, task->fact_count + 1);
    for (uint32_t action = 0; action < task->actions.count; action++) {
        IDS_EACH (fact, facts_of(task, action)) {
            starts[*fact]++;
        }
    }
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        starts[fact + 1] += starts[fact];
    }
    uint32_t *actions = MEMORY_NEW(uint32_t, starts[task->fact_count]);
    for (uint32_t action = task->actions.count; action-- > 0;) {
        IDS_EACH (fact, facts_of(task, action)) {
            actions[--starts[*fact]] = action;
        }
    }
    return (FactIndex){starts, actions};
}

void task_index(Task *task)
{
    task->users = make_index(task, task_needs);
    task->givers = make_index(task, task_adds);
    task->state_words = bitset_words(task->fact_count);
    task->start = MEMORY_NEW(uint64_t, task->state_words);
}

void task_free(Task *task)
{
    ARRAY_FREE(&task->actions);
    ARRAY_FREE(&task->facts);
    free(task->users.starts);
    free(task->users.actions);
    free(task->givers.starts);
    free(task->givers.actions);
    free(task->start);
    *task = (Task){0};
}

void task_derive(const Task *task, uint64_t *state)
{
    for (uint32_t axiom = task->first_axiom; axiom < task->actions.count; axiom++) {
        bitset_remove(state, *task_adds(task, axiom).first);
    }
    for (uint32_t axiom = task->first_axiom; axiom < task->actions.count; axiom++) {
        if (task_is_possible(task, axiom, state)) {
            bitset_add(state, *task_adds(task, axiom).first);
        }
    }
}

void task_apply(const Task *task, uint32_t action, uint64_t *state)
{
    IDS_EACH (fact, task_deletes(task, action)) {
        bitset_remove(state, *fact);
    }
    IDS_EACH (fact, task_adds(task, action)) {
        bitset_add(state, *fact);
    }
    task_derive(task, state);
}

void task_list_possible(const Task *task, const uint64_t *state, IdArray *actions)
{
    actions->count = 0;
    for (uint32_t action = 0; action < task->first_axiom; action++) {
        if (task_is_possible(task, action, state)) {
            ARRAY_PUSH(actions, action);
        }
    }
}
