#include "plan/strips/ground_task.h"

#include "base/memory.h"

static inline FactIndex make_index(const GroundTask *task,
                                   Ids (*facts_of)(const GroundTask *, uint32_t))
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

void ground_task_index(GroundTask *task)
{
    task->users = make_index(task, ground_task_needs);
    task->givers = make_index(task, ground_task_adds);
    task->state_words = bitset_words(task->fact_count);
    task->start = MEMORY_NEW(uint64_t, task->state_words);
}

void ground_task_free(GroundTask *task)
{
    ARRAY_FREE(&task->actions);
    ARRAY_FREE(&task->facts);
    free(task->users.starts);
    free(task->users.actions);
    free(task->givers.starts);
    free(task->givers.actions);
    free(task->start);
    *task = (GroundTask){0};
}

void ground_task_derive(const GroundTask *task, uint64_t *state)
{
    for (uint32_t axiom = task->first_axiom; axiom < task->actions.count; axiom++) {
        bitset_remove(state, *ground_task_adds(task, axiom).first);
    }
    for (uint32_t axiom = task->first_axiom; axiom < task->actions.count; axiom++) {
        if (ground_task_is_possible(task, axiom, state)) {
            bitset_add(state, *ground_task_adds(task, axiom).first);
        }
    }
}

void ground_task_apply(const GroundTask *task, uint32_t action, uint64_t *state)
{
    IDS_EACH (fact, ground_task_deletes(task, action)) {
        bitset_remove(state, *fact);
    }
    IDS_EACH (fact, ground_task_adds(task, action)) {
        bitset_add(state, *fact);
    }
    ground_task_derive(task, state);
}

void ground_task_list_possible(const GroundTask *task, const uint64_t *state, IdArray *actions)
{
    actions->count = 0;
    for (uint32_t action = 0; action < task->first_axiom; action++) {
        if (ground_task_is_possible(task, action, state)) {
            ARRAY_PUSH(actions, action);
        }
    }
}
