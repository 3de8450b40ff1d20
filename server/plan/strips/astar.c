#include "plan/strips/astar.h"

#include "base/memory.h"
#include "plan/strips/landmark_cut.h"
#include "plan/strips/states.h"

typedef struct {
    uint64_t cost; // of the best way to it
    bool is_open;
} Visit;

struct AStar {
    const GroundTask *task;
    Meter *meter;
    LandmarkCut cutter;
    States states;
    ARRAY(Visit) visits; // by state
    // By the least that a plan through the state can cost, and then by how much of that is to come.
    Frontier queue;
    uint32_t tie_bits; // as many as the first bound leaves
    IdArray possible;
};

AStar *astar_create(const GroundTask *task, uint64_t bound, Meter *meter)
{
    AStar *astar = MEMORY_NEW(AStar, 1);
    astar->task = task;
    astar->meter = meter;
    astar->tie_bits = bound < NONE ? (uint32_t)__builtin_clz((uint32_t)bound | 1) : 0;
    landmark_cut_init(&astar->cutter, task, meter);
    states_init(&astar->states, task, meter);
    ARRAY_PUSH(&astar->visits, (Visit){.is_open = true});
    frontier_push_whole(&astar->queue, 0, 0);
    return astar;
}

void astar_free(AStar *astar)
{
    if (!astar) {
        return;
    }
    landmark_cut_free(&astar->cutter);
    states_free(&astar->states);
    ARRAY_FREE(&astar->visits);
    ARRAY_FREE(&astar->queue);
    ARRAY_FREE(&astar->possible);
    free(astar);
}

// Returns the state, or NONE if it has been reached as cheaply before.
static uint32_t visit(AStar *astar, Transition origin, uint64_t cost)
{
    uint32_t state = states_reach(&astar->states, origin);
    if (state == astar->visits.count) {
        ARRAY_PUSH(&astar->visits, (Visit){0});
    } else if (astar->visits.items[state].cost <= cost) {
        return NONE;
    }
    astar->visits.items[state] = (Visit){cost, .is_open = true};
    astar->states.origins.items[state] = origin;
    return state;
}

static void enqueue(AStar *astar, uint32_t state, uint64_t total)
{
    uint32_t tie =
        min_u32((uint32_t)(total - astar->visits.items[state].cost), (1U << astar->tie_bits) - 1);
    uint32_t key = total < NONE ? (uint32_t)total << astar->tie_bits | tie : NONE;
    frontier_push_whole(&astar->queue, key, state);
    astar->meter->work += 2 * WORK_PER_QUEUING;
}

// Successors are not estimated until their turn: the parent's landmarks already bound each one.
static SearchStatus expand(AStar *astar, uint32_t parent, uint64_t bound, IdArray *plan)
{
    const GroundTask *task = astar->task;
    uint64_t spent = astar->visits.items[parent].cost;
    states_load(&astar->states, parent);
    uint64_t least =
        spent + landmark_cut_estimate(&astar->cutter, astar->states.current, bound - spent);
    if (least >= bound) {
        return SEARCH_GOING;
    }
    ground_task_list_possible(task, astar->states.current, &astar->possible);
    astar->meter->work += task->first_axiom;
    SearchStatus status = SEARCH_GOING;
    ARRAY_EACH (const uint32_t, action, &astar->possible) {
        uint64_t cost = spent + task->actions.items[*action].cost;
        uint64_t total = least + astar->cutter.remainders[*action].cost;
        total = total > cost ? total : cost;
        uint32_t state = total < bound ? visit(astar, (Transition){parent, *action}, cost) : NONE;
        if (state == NONE) {
            continue;
        }
        if (bitset_has(astar->states.current, FACT_GOAL)) {
            states_trace(&astar->states, state, plan);
            bound = cost;
            status = SEARCH_FOUND;
        } else {
            enqueue(astar, state, total);
        }
    }
    return status;
}

SearchStatus astar_step(AStar *astar, uint64_t bound, IdArray *plan)
{
    if (!astar->queue.count || frontier_first_cost(&astar->queue) >> astar->tie_bits >= bound) {
        return SEARCH_FINISHED;
    }
    size_t size = states_size(&astar->states) + astar->visits.capacity * sizeof(Visit) +
                  astar->queue.capacity * sizeof(uint64_t);
    if (size > LIMIT_SEARCH_BYTES) {
        return SEARCH_TOO_LARGE;
    }
    uint32_t state = frontier_pop(&astar->queue);
    if (!astar->visits.items[state].is_open || astar->visits.items[state].cost >= bound) {
        return SEARCH_GOING;
    }
    astar->visits.items[state].is_open = false;
    return expand(astar, state, bound, plan);
}
