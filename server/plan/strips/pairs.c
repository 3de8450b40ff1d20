#include "plan/strips/pairs.h"

#include "base/memory.h"

enum {
    USUAL_PASSES = 8
};

static uint64_t *row_of(const Pairs *pairs, uint32_t fact)
{
    return &pairs->rows[(size_t)fact * pairs->task->state_words];
}

static uint64_t work_of_pass(const GroundTask *task)
{
    return (uint64_t)task->facts.count * (2 + task->state_words / 2);
}

uint64_t pairs_foresee_work(const GroundTask *task)
{
    return USUAL_PASSES * work_of_pass(task) + (uint64_t)task->fact_count * task->fact_count;
}

void pairs_init(Pairs *pairs, const GroundTask *task, Meter *meter)
{
    uint32_t words = task->state_words;
    *pairs = (Pairs){
        .task = task,
        .meter = meter,
        .rows = MEMORY_NEW(uint64_t, (size_t)task->fact_count * words),
        .attainable = MEMORY_NEW(uint64_t, words),
        .after = MEMORY_NEW(uint64_t, words),
    };
    bitset_add_all(pairs->attainable, task->start, words);
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        if (bitset_has(task->start, fact)) {
            bitset_add_all(row_of(pairs, fact), task->start, words);
        }
    }
}

void pairs_free(Pairs *pairs)
{
    free(pairs->rows);
    free(pairs->attainable);
    free(pairs->after);
    *pairs = (Pairs){0};
}

// Sets `after` to all that might be true once the action is taken, if it can be. An axiom counts
// as an action, so a derived fact is never lost, which errs on the safe side.
static bool find_after(Pairs *pairs, uint32_t action)
{
    const GroundTask *task = pairs->task;
    if (!ground_task_is_possible(task, action, pairs->attainable)) {
        return false;
    }
    memset(pairs->after, 0xff, task->state_words * sizeof(uint64_t));
    IDS_EACH (fact, ground_task_needs(task, action)) {
        const uint64_t *row = row_of(pairs, *fact);
        for (uint32_t i = 0; i < task->state_words; i++) {
            pairs->after[i] &= row[i];
        }
    }
    if (!ground_task_is_possible(task, action, pairs->after)) {
        return false;
    }
    IDS_EACH (fact, ground_task_deletes(task, action)) {
        bitset_remove(pairs->after, *fact);
    }
    IDS_EACH (fact, ground_task_adds(task, action)) {
        bitset_add(pairs->after, *fact);
    }
    return true;
}

// Returns whether any pair is new.
static bool pair_with_after(Pairs *pairs, uint32_t fact)
{
    uint64_t *row = row_of(pairs, fact);
    bool has_grown = false;
    bitset_add(pairs->attainable, fact);
    for (uint32_t i = 0; i < pairs->task->state_words; i++) {
        for (uint64_t news = pairs->after[i] & ~row[i]; news; news &= news - 1) {
            bitset_add(row_of(pairs, i * 64 + (uint32_t)__builtin_ctzll(news)), fact);
            pairs->meter->work += 2;
            has_grown = true;
        }
        row[i] |= pairs->after[i];
    }
    return has_grown;
}

SearchStatus pairs_step(Pairs *pairs)
{
    const GroundTask *task = pairs->task;
    bool has_grown = false;
    for (uint32_t action = 0; action < task->actions.count; action++) {
        if (find_after(pairs, action)) {
            IDS_EACH (fact, ground_task_adds(task, action)) {
                has_grown |= pair_with_after(pairs, *fact);
            }
        }
    }
    pairs->meter->work += work_of_pass(task);
    if (bitset_has(pairs->attainable, FACT_GOAL)) {
        return SEARCH_FOUND;
    }
    return has_grown ? SEARCH_GOING : SEARCH_FINISHED;
}
