#include "plan/strips/greedy.h"

#include "base/memory.h"
#include "plan/strips/lookahead.h"

// The queues take turns.
typedef enum {
    QUEUE_HELPFUL, // by estimate, and only the actions of each state's relaxed plan
    // These put novel states first, which leads off plateaus and out of traps, and then those
    // that meet more of the goal.
    QUEUE_NOVEL_HELPFUL,
    QUEUE_NOVEL,
    QUEUE_COUNT,
} QueueKind;

enum {
    // Turns for the helpful queues alone, whenever the best estimate falls.
    HELPFUL_TURNS = 200,
    // Looking ahead makes longer plans, so it waits until the search has proved to be slow.
    LOOKAHEAD_DELAY = 30000 * WORK_PER_EFFORT,
    ESTIMATE_BITS = 18,
    UNMET_BITS = 13,
};

// The actions that a state has yet to try, as places in `options`. The helpful ones come first.
typedef struct {
    uint32_t next;
    uint32_t helpful_end;
    uint32_t end;
    bool is_opened; // not yet, if a lookahead only passed through it
} Untried;

struct Greedy {
    const GroundTask *task;
    Meter *meter;
    Relaxed relaxed;
    States states;
    ARRAY(Untried) untried; // by state
    IdArray options;
    IdArray possible;
    Frontier sorter;
    Frontier queues[QUEUE_COUNT];
    QueueKind turn;
    uint32_t helpful_turns;
    uint64_t looks_ahead_at;
    uint32_t due; // a state to open before any option is taken, or NONE
    uint32_t best_estimate;
    Tuples levels;        // pairs of an estimate and a count of unmet goals
    ARRAY(uint64_t) seen; // by level: the facts of its states
    uint64_t *attainable;
};

Greedy *greedy_create(const GroundTask *task, Meter *meter)
{
    Greedy *greedy = MEMORY_NEW(Greedy, 1);
    greedy->task = task;
    greedy->meter = meter;
    greedy->best_estimate = NONE;
    greedy->looks_ahead_at = meter->work + LOOKAHEAD_DELAY;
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

// Whether the state has a fact that none of its level has had.
static bool note_novelty(Greedy *greedy, uint32_t estimate, uint32_t unmet_count)
{
    uint32_t words = greedy->task->state_words;
    uint32_t level = tuples_add(&greedy->levels, (uint32_t[]){estimate, unmet_count}, 2);
    ARRAY_RESIZE(&greedy->seen, tuples_count(&greedy->levels) * words);
    uint64_t *seen = &greedy->seen.items[level * words];
    uint64_t unseen = 0;
    for (uint32_t i = 0; i < words; i++) {
        unseen |= greedy->states.current[i] & ~seen[i];
    }
    bitset_add_all(seen, greedy->states.current, words);
    return unseen;
}

static void add_helpful_options(Greedy *greedy)
{
    ARRAY_EACH (const uint32_t, action, &greedy->possible) {
        if (greedy->relaxed.is_planned[*action]) {
            frontier_push_whole(&greedy->sorter, relaxed_rank(&greedy->relaxed, *action), *action);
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

static void enqueue(Greedy *greedy, uint32_t state, uint32_t estimate)
{
    const GroundTask *task = greedy->task;
    uint32_t unmet_count = 0;
    IDS_EACH (fact, ground_task_needs(task, task->actions.count - 1)) {
        unmet_count += !bitset_has(greedy->states.current, *fact);
    }
    uint32_t key = !note_novelty(greedy, estimate, unmet_count);
    key = key << UNMET_BITS | min_u32(unmet_count, (1 << UNMET_BITS) - 1);
    key = key << ESTIMATE_BITS | min_u32(estimate, (1 << ESTIMATE_BITS) - 1);
    for (QueueKind kind = 0; kind < QUEUE_COUNT; kind++) {
        frontier_push_whole(&greedy->queues[kind], kind == QUEUE_HELPFUL ? estimate : key, state);
    }
    if (estimate < greedy->best_estimate) {
        greedy->best_estimate = estimate;
        greedy->helpful_turns = HELPFUL_TURNS;
    }
    greedy->meter->work += QUEUE_COUNT * 2 * WORK_PER_QUEUING;
}

// The state is the current one. Returns false at a dead end.
static bool open_state(Greedy *greedy, uint32_t state)
{
    const GroundTask *task = greedy->task;
    const uint64_t *current = greedy->states.current;
    Untried *untried = &greedy->untried.items[state];
    untried->is_opened = true;
    uint32_t estimate = relaxed_estimate(&greedy->relaxed, current);
    if (estimate == NONE) {
        note_dead_end(greedy);
        return false;
    }
    bitset_add_all(greedy->attainable, current, task->state_words);
    ground_task_list_possible(task, current, &greedy->possible);
    greedy->meter->work += task->first_axiom;
    untried->next = greedy->options.count;
    add_helpful_options(greedy);
    untried->helpful_end = greedy->options.count;
    add_other_options(greedy);
    untried->end = greedy->options.count;
    enqueue(greedy, state, estimate);
    return true;
}

// Drops the states at its head that have nothing left for it.
static bool has_option(Greedy *greedy, QueueKind kind)
{
    Frontier *queue = &greedy->queues[kind];
    for (; queue->count; frontier_pop(queue)) {
        Untried untried = greedy->untried.items[frontier_first_id(queue)];
        if (untried.next < (kind == QUEUE_NOVEL ? untried.end : untried.helpful_end)) {
            return true;
        }
    }
    return false;
}

static bool take_option(Greedy *greedy, Transition *option)
{
    if (!has_option(greedy, QUEUE_NOVEL)) {
        return false;
    }
    do {
        greedy->turn = (greedy->turn + 1) % (greedy->helpful_turns ? QUEUE_NOVEL : QUEUE_COUNT);
        greedy->helpful_turns -= greedy->helpful_turns > 0;
    } while (!has_option(greedy, greedy->turn));
    option->parent = frontier_first_id(&greedy->queues[greedy->turn]);
    option->action = greedy->options.items[greedy->untried.items[option->parent].next++];
    return true;
}

static size_t size_of(const Greedy *greedy)
{
    return states_size(&greedy->states) + greedy->options.capacity * sizeof(uint32_t) +
           greedy->seen.capacity * sizeof(uint64_t) +
           greedy->untried.capacity * (sizeof(Untried) + QUEUE_COUNT * sizeof(uint64_t));
}

SearchStatus greedy_step(Greedy *greedy, IdArray *plan)
{
    uint32_t state = greedy->due;
    bool was_due = state != NONE;
    greedy->due = NONE;
    if (!was_due) {
        Transition option;
        if (!take_option(greedy, &option)) {
            return SEARCH_FINISHED;
        }
        state = states_reach(&greedy->states, option);
    }
    if (bitset_has(greedy->states.current, FACT_GOAL)) {
        states_trace(&greedy->states, state, plan);
        return SEARCH_FOUND;
    }
    ARRAY_RESIZE(&greedy->untried, greedy->states.origins.count);
    // One lookahead follows another only while they gain ground.
    uint32_t best_before = greedy->best_estimate;
    if (!greedy->untried.items[state].is_opened && open_state(greedy, state) &&
        greedy->meter->work >= greedy->looks_ahead_at &&
        (!was_due || greedy->best_estimate < best_before)) {
        greedy->due = lookahead_follow(&greedy->relaxed, &greedy->states, state);
    }
    return size_of(greedy) > LIMIT_SEARCH_BYTES ? SEARCH_TOO_LARGE : SEARCH_GOING;
}
