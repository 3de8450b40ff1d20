#include "plan/strips/cheapest.h"

#include "base/memory.h"
#include "plan/strips/landmark_cut.h"
#include "plan/strips/states.h"

typedef struct {
    uint64_t cost; // of the best way to it
    bool is_open;
} Visit;

struct Cheapest {
    const Task *task;
    Meter *meter;
    LandmarkCut cutter;
    States states;
    ARRAY(Visit) visits; // by state
    // By the least that a plan through the state can cost, and then by how much of that is to come.
    Frontier queue;
    uint32_t tie_bits; // as many as the first bound leaves
    IdArray possible;
};

Cheapest *cheapest_create(const Task *task, uint64_t bound, Meter *meter)
{
    Cheapest *cheapest = MEMORY_NEW(Cheapest, 1);
    cheapest->task = task;
    cheapest->meter = meter;
    cheapest->tie_bits = bound < NONE ? (uint32_t)__builtin_clz((uint32_t)bound | 1) : 0;
    landmark_cut_init(&cheapest->cutter, task, meter);
    states_init(&cheapest->states, task, meter);
    ARRAY_PUSH(&cheapest->visits, (Visit){.is_open = true});
    frontier_push_whole(&cheapest->queue, 0, 0);
    return cheapest;
}

void cheapest_free(Cheapest *cheapest)
{
    if (!cheapest) {
        return;
    }
    landmark_cut_free(&cheapest->cutter);
    states_free(&cheapest->states);
    ARRAY_FREE(&cheapest->visits);
    ARRAY_FREE(&cheapest->queue);
    ARRAY_FREE(&cheapest->possible);
    free(cheapest);
}

// Returns the state, or NONE if it has been reached as cheaply before.
static uint32_t visit(Cheapest *cheapest, Origin origin, uint64_t cost)
{
    uint32_t state = states_reach(&cheapest->states, origin);
    if (state == cheapest->visits.count) {
        ARRAY_PUSH(&cheapest->visits, (Visit){0});
    } else if (cheapest->visits.items[state].cost <= cost) {
        return NONE;
    }
    cheapest->visits.items[state] = (Visit){cost, .is_open = true};
    cheapest->states.origins.items[state] = origin;
    return state;
}

static void enqueue(Cheapest *cheapest, uint32_t state, uint64_t total)
{
    uint32_t tie = min_u32((uint32_t)(total - cheapest->visits.items[state].cost),
                           (1U << cheapest->tie_bits) - 1);
    uint32_t key = total < NONE ? (uint32_t)total << cheapest->tie_bits | tie : NONE;
    frontier_push_whole(&cheapest->queue, key, state);
    cheapest->meter->work += 2 * WORK_PER_QUEUING;
}

// Successors are not estimated until their turn: the parent's landmarks already bound each one.
static Progress expand(Cheapest *cheapest, uint32_t parent, uint64_t bound, IdArray *plan)
{
    const Task *task = cheapest->task;
    uint64_t spent = cheapest->visits.items[parent].cost;
    states_load(&cheapest->states, parent);
    uint64_t least =
        spent + landmark_cut_estimate(&cheapest->cutter, cheapest->states.current, bound - spent);
    if (least >= bound) {
        return PROGRESS_GOING;
    }
    task_list_possible(task, cheapest->states.current, &cheapest->possible);
    cheapest->meter->work += task->first_axiom;
    Progress progress = PROGRESS_GOING;
    ARRAY_EACH (const uint32_t, action, &cheapest->possible) {
        uint64_t cost = spent + task->actions.items[*action].cost;
        uint64_t total = least + cheapest->cutter.remainders[*action].cost;
        total = total > cost ? total : cost;
        uint32_t state = total < bound ? visit(cheapest, (Origin){parent, *action}, cost) : NONE;
        if (state == NONE) {
            continue;
        }
        if (bitset_has(cheapest->states.current, FACT_GOAL)) {
            states_trace(&cheapest->states, state, plan);
            bound = cost;
            progress = PROGRESS_FOUND;
        } else {
            enqueue(cheapest, state, total);
        }
    }
    return progress;
}

Progress cheapest_step(Cheapest *cheapest, uint64_t bound, IdArray *plan)
{
    if (!cheapest->queue.count ||
        frontier_first_cost(&cheapest->queue) >> cheapest->tie_bits >= bound) {
        return PROGRESS_FINISHED;
    }
    size_t size = states_size(&cheapest->states) + cheapest->visits.capacity * sizeof(Visit) +
                  cheapest->queue.capacity * sizeof(uint64_t);
    if (size > LIMIT_SEARCH_BYTES) {
        return PROGRESS_TOO_LARGE;
    }
    uint32_t state = frontier_pop(&cheapest->queue);
    if (!cheapest->visits.items[state].is_open || cheapest->visits.items[state].cost >= bound) {
        return PROGRESS_GOING;
    }
    cheapest->visits.items[state].is_open = false;
    return expand(cheapest, state, bound, plan);
}
