#include "plan/strips/greedy.h"

#include "base/memory.h"
#include "plan/strips/relaxed.h"
#include "plan/strips/states.h"

// The queues take turns.
typedef enum {
    QUEUE_HELPFUL, // only the actions of each state's relaxed plan
    QUEUE_ALL,
    // These two put novel states first, which leads off plateaus and out of traps.
    QUEUE_NOVEL_HELPFUL,
    QUEUE_NOVEL,
    QUEUE_COUNT,
} QueueKind;

enum {
    // Extra turns for the helpful queues, whenever the best estimate falls.
    HELPFUL_BOOST = 1000,
};

// The actions that a state has yet to try, as places in `options`. The helpful ones come first.
typedef struct {
    uint32_t next;
    uint32_t helpful_end;
    uint32_t end;
} Untried;

struct Greedy {
    const Task *task;
    Meter *meter;
    Relaxed relaxed;
    States states;
    ARRAY(Untried) untried; // by state
    IdArray options;
    IdArray possible;
    Frontier sorter;
    Frontier queues[QUEUE_COUNT];
    int64_t turns[QUEUE_COUNT];
    uint32_t best_estimate;
    Tuples levels;        // the estimates that have been met
    ARRAY(uint64_t) seen; // by level: the facts of its states
    uint64_t *attainable;
};

Greedy *greedy_create(const Task *task, Meter *meter)
{
    Greedy *greedy = MEMORY_NEW(Greedy, 1);
    greedy->task = task;
    greedy->meter = meter;
    greedy->best_estimate = NONE;
    greedy->attainable = MEMORY_NEW(uint64_t, task->state_words);
    relaxed_init(&greedy->relaxed, task, meter);
    states_init(&greedy->states, task, meter);
    return greedy;
}

void greedy_free(Greedy *greedy)
{
    if (!greedy) {
        return;
    }
    relaxed_free(&greedy->relaxed);
    states_free(&greedy->states);
    ARRAY_FREE(&greedy->untried);
    ARRAY_FREE(&greedy->options);
    ARRAY_FREE(&greedy->possible);
    ARRAY_FREE(&greedy->sorter);
    for (QueueKind kind = 0; kind < QUEUE_COUNT; kind++) {
        ARRAY_FREE(&greedy->queues[kind]);
    }
    tuples_free(&greedy->levels);
    ARRAY_FREE(&greedy->seen);
    free(greedy->attainable);
    free(greedy);
}

const uint64_t *greedy_attainable(const Greedy *greedy)
{
    return greedy->attainable;
}

static bool is_helpful_only(QueueKind kind)
{
    return kind == QUEUE_HELPFUL || kind == QUEUE_NOVEL_HELPFUL;
}

// Whether the state has a fact that none with the same estimate has had.
static bool note_novelty(Greedy *greedy, uint32_t estimate)
{
    uint32_t words = greedy->task->state_words;
    uint32_t level = tuples_add(&greedy->levels, &estimate, 1);
    ARRAY_RESIZE(&greedy->seen, tuples_count(&greedy->levels) * words);
    uint64_t *seen = &greedy->seen.items[level * words];
    uint64_t unseen = 0;
    for (uint32_t i = 0; i < words; i++) {
        unseen |= greedy->states.current[i] & ~seen[i];
    }
    bitset_add_all(seen, greedy->states.current, words);
    return unseen;
}

// How many needs of the rest of the relaxed plan the action would spoil.
static uint32_t harm_of(const Greedy *greedy, uint32_t action)
{
    uint32_t harm = 0;
    IDS_EACH (fact, task_deletes(greedy->task, action)) {
        harm += greedy->relaxed.demands[*fact] - ids_have(task_needs(greedy->task, action), *fact);
    }
    return harm;
}

// The least harmful first, so that what can be done here is done before moving on.
static void add_helpful_options(Greedy *greedy)
{
    ARRAY_EACH (const uint32_t, action, &greedy->possible) {
        if (greedy->relaxed.is_planned[*action]) {
            frontier_push_whole(&greedy->sorter, harm_of(greedy, *action), *action);
            greedy->meter->work += WORK_PER_QUEUING;
        }
    }
    while (greedy->sorter.count) {
        ARRAY_PUSH(&greedy->options, frontier_pop(&greedy->sorter));
    }
}

static void add_other_options(Greedy *greedy)
{
    ARRAY_EACH (const uint32_t, action, &greedy->possible) {
        if (!greedy->relaxed.is_planned[*action]) {
            ARRAY_PUSH(&greedy->options, *action);
        }
    }
}

// What lies beyond a dead end is not searched, so whatever might counts as attainable.
static void note_dead_end(Greedy *greedy)
{
    for (uint32_t fact = 0; fact < greedy->task->fact_count; fact++) {
        if (greedy->relaxed.distances[fact] != NONE) {
            bitset_add(greedy->attainable, fact);
        }
    }
}

static void open_current(Greedy *greedy)
{
    const Task *task = greedy->task;
    const uint64_t *current = greedy->states.current;
    uint32_t state = greedy->untried.count;
    ARRAY_PUSH(&greedy->untried, (Untried){0});
    uint32_t estimate = relaxed_estimate(&greedy->relaxed, current);
    if (estimate == NONE) {
        note_dead_end(greedy);
        return;
    }
    bitset_add_all(greedy->attainable, current, task->state_words);
    task_list_possible(task, current, &greedy->possible);
    Untried *untried = &greedy->untried.items[state];
    untried->next = greedy->options.count;
    add_helpful_options(greedy);
    untried->helpful_end = greedy->options.count;
    add_other_options(greedy);
    untried->end = greedy->options.count;

    uint32_t staleness = note_novelty(greedy, estimate) ? 0 : UINT32_C(1) << 31;
    for (QueueKind kind = 0; kind < QUEUE_COUNT; kind++) {
        frontier_push_whole(&greedy->queues[kind],
                            estimate + (kind >= QUEUE_NOVEL_HELPFUL ? staleness : 0), state);
        if (is_helpful_only(kind) && estimate < greedy->best_estimate) {
            greedy->turns[kind] -= HELPFUL_BOOST;
        }
    }
    greedy->best_estimate = min_u32(greedy->best_estimate, estimate);
    greedy->meter->work += task->first_axiom + QUEUE_COUNT * 2 * WORK_PER_QUEUING;
}

// Drops the states at its head that have nothing left for it.
static bool has_option(Greedy *greedy, QueueKind kind)
{
    Frontier *queue = &greedy->queues[kind];
    for (; queue->count; frontier_pop(queue)) {
        Untried untried = greedy->untried.items[frontier_first_id(queue)];
        if (untried.next < (is_helpful_only(kind) ? untried.helpful_end : untried.end)) {
            return true;
        }
    }
    return false;
}

static bool take_option(Greedy *greedy, Origin *option)
{
    QueueKind due = QUEUE_COUNT;
    for (QueueKind kind = 0; kind < QUEUE_COUNT; kind++) {
        if ((due == QUEUE_COUNT || greedy->turns[kind] < greedy->turns[due]) &&
            has_option(greedy, kind)) {
            due = kind;
        }
    }
    if (due == QUEUE_COUNT) {
        return false;
    }
    greedy->turns[due]++;
    option->parent = frontier_first_id(&greedy->queues[due]);
    option->action = greedy->options.items[greedy->untried.items[option->parent].next++];
    return true;
}

static size_t size_of(const Greedy *greedy)
{
    return states_size(&greedy->states) + greedy->options.capacity * sizeof(uint32_t) +
           greedy->seen.capacity * sizeof(uint64_t) +
           greedy->untried.capacity * (sizeof(Untried) + QUEUE_COUNT * sizeof(uint64_t));
}

Progress greedy_step(Greedy *greedy, IdArray *plan)
{
    uint32_t state = 0;
    if (greedy->untried.count) {
        Origin option;
        if (!take_option(greedy, &option)) {
            return PROGRESS_FINISHED;
        }
        state = states_reach(&greedy->states, option);
    }
    if (bitset_has(greedy->states.current, FACT_GOAL)) {
        states_trace(&greedy->states, state, plan);
        return PROGRESS_FOUND;
    }
    if (state == greedy->untried.count) {
        open_current(greedy);
    }
    return size_of(greedy) > LIMIT_SEARCH_BYTES ? PROGRESS_TOO_LARGE : PROGRESS_GOING;
}
