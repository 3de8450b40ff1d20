// A ground problem, with nothing but positive facts. That an atom is false is a fact of its own.
// A clause with alternatives, and the goal, are facts too, which axioms derive in each state.
#pragma once

#include "base/array.h"
#include "base/bitset.h"

enum {
    FACT_ALWAYS, // the precondition of whatever would have none
    FACT_GOAL,
    FACT_FIRST_LITERAL,
};

// An action or an axiom. Its facts are in a row: those it needs, adds and deletes.
typedef struct {
    uint32_t first_need;
    uint32_t first_add;
    uint32_t first_delete;
    uint32_t end;
    uint32_t cost;
    uint32_t instance; // NONE for an axiom
} Action;

typedef struct {
    const uint32_t *first;
    const uint32_t *end;
} Ids;

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in parentheses
#define IDS_EACH(id, ids) \
    for (const uint32_t *id = (ids).first, *id##_end = (ids).end; id < id##_end; id++)
// NOLINTEND(bugprone-macro-parentheses)

// For each fact, some actions, ascending.
typedef struct {
    uint32_t *starts;
    uint32_t *actions;
} FactIndex;

typedef struct {
    uint32_t fact_count;
    ARRAY(Action) actions; // then the axioms, with the goal's last
    uint32_t first_axiom;
    IdArray facts;
    FactIndex users;
    FactIndex givers; // the action relation map
    uint32_t state_words;
    uint64_t *start;
} GroundTask;

// Makes the indexes and an empty `start`, once the actions are there.
void ground_task_index(GroundTask *task);
void ground_task_free(GroundTask *task);

void ground_task_derive(const GroundTask *task, uint64_t *state);
void ground_task_apply(const GroundTask *task, uint32_t action, uint64_t *state);
// Replaces the ids with the actions that can be taken, ascending.
void ground_task_list_possible(const GroundTask *task, const uint64_t *state, IdArray *actions);

static inline Ids ground_task_needs(const GroundTask *task, uint32_t action)
{
    const Action *found = &task->actions.items[action];
    return (Ids){task->facts.items + found->first_need, task->facts.items + found->first_add};
}

static inline Ids ground_task_adds(const GroundTask *task, uint32_t action)
{
    const Action *found = &task->actions.items[action];
    return (Ids){task->facts.items + found->first_add, task->facts.items + found->first_delete};
}

static inline Ids ground_task_deletes(const GroundTask *task, uint32_t action)
{
    const Action *found = &task->actions.items[action];
    return (Ids){task->facts.items + found->first_delete, task->facts.items + found->end};
}

static inline Ids ground_task_look_up(FactIndex index, uint32_t fact)
{
    return (Ids){index.actions + index.starts[fact], index.actions + index.starts[fact + 1]};
}

static inline uint32_t ids_count(Ids ids)
{
    return (uint32_t)(ids.end - ids.first);
}

static inline bool ids_have(Ids ids, uint32_t wanted)
{
    return ids_include(ids.first, ids_count(ids), wanted);
}

static inline bool ground_task_is_possible(const GroundTask *task, uint32_t action,
                                           const uint64_t *state)
{
    IDS_EACH (fact, ground_task_needs(task, action)) {
        if (!bitset_has(state, *fact)) {
            return false;
        }
    }
    return true;
}

static inline bool ground_task_is_derived(const GroundTask *task, uint32_t fact)
{
    Ids givers = ground_task_look_up(task->givers, fact);
    return ids_count(givers) && *givers.first >= task->first_axiom;
}
