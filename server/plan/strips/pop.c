#include "plan/strips/pop.h"

#include "base/memory.h"
#include "plan/strips/flaws.h"
#include "plan/strips/reuse.h"

enum {
    // Each focus has its own search, and they take turns of so many plans.
    TURN_LENGTH = 500,
    // Plans that are tried from the mended one, before the empty one is.
    MENDING_PATIENCE = FOCUS_COUNT * TURN_LENGTH,
    ESTIMATE_WEIGHT = 2,
    TIE_BITS = 12,
};

// A plan is kept as its last refinement. Node 0 is the empty plan.
typedef struct {
    uint32_t parent;
    Refinement refinement;
} Node;

struct Pop {
    Meter *meter;
    Partial partial;
    uint32_t loaded; // the node that `partial` is
    Flawfinder finder;
    ARRAY(Node) nodes;
    Frontier queues[FOCUS_COUNT];
    uint64_t step_count;
    bool is_mending;
    IdArray path;
};

// The queues count down, so that the newest of equal plans is first.
static void start_from(Pop *pop, uint32_t node)
{
    for (Focus focus = 0; focus < FOCUS_COUNT; focus++) {
        pop->queues[focus].count = 0;
        frontier_push_whole(&pop->queues[focus], 0, NONE - node);
    }
    pop->step_count = 0;
    pop->is_mending = node != 0;
}

Pop *pop_create(const GroundTask *task, bool has_map, const IdArray *former, Meter *meter)
{
    Pop *pop = MEMORY_NEW(Pop, 1);
    pop->meter = meter;
    partial_init(&pop->partial, task, meter);
    flaws_init(&pop->finder, &pop->partial, has_map);
    ARRAY_PUSH(&pop->nodes, (Node){NONE});
    if (former->count) {
        Refinements refinements = {0};
        reuse_plan(&pop->partial, former, &refinements);
        ARRAY_EACH (const Refinement, refinement, &refinements) {
            ARRAY_PUSH(&pop->nodes, (Node){pop->loaded, *refinement});
            pop->loaded++;
        }
        ARRAY_FREE(&refinements);
    }
    start_from(pop, pop->loaded);
    return pop;
}

void pop_free(Pop *pop)
{
    if (!pop) {
        return;
    }
    partial_free(&pop->partial);
    flaws_free(&pop->finder);
    ARRAY_FREE(&pop->nodes);
    for (Focus focus = 0; focus < FOCUS_COUNT; focus++) {
        ARRAY_FREE(&pop->queues[focus]);
    }
    ARRAY_FREE(&pop->path);
    free(pop);
}

// Going on from the plan in hand is quick. Backtracking builds the plan again.
static void load(Pop *pop, uint32_t node)
{
    uint32_t at = node;
    for (pop->path.count = 0; at && at != pop->loaded; at = pop->nodes.items[at].parent) {
        ARRAY_PUSH(&pop->path, at);
    }
    if (at != pop->loaded) {
        partial_clear(&pop->partial);
    }
    for (uint32_t i = pop->path.count; i-- > 0;) {
        partial_refine(&pop->partial, pop->nodes.items[pop->path.items[i]].refinement);
    }
    pop->loaded = node;
}

static void queue_ways(Pop *pop, Frontier *queue)
{
    for (uint32_t i = pop->finder.ways.count; i-- > 0;) {
        Way way = pop->finder.ways.items[i];
        if (way.estimate >= NONE) {
            continue; // it needs what nothing can give
        }
        uint64_t rank = way.weight + ESTIMATE_WEIGHT * way.estimate;
        rank = rank < NONE >> TIE_BITS ? rank : NONE >> TIE_BITS;
        uint32_t tie = min_u32((uint32_t)way.estimate, (1 << TIE_BITS) - 1);
        frontier_push_whole(queue, (uint32_t)rank << TIE_BITS | tie, NONE - pop->nodes.count);
        ARRAY_PUSH(&pop->nodes, (Node){pop->loaded, way.refinement});
        pop->meter->work += 2 * WORK_PER_QUEUING;
    }
}

SearchStatus pop_step(Pop *pop, IdArray *plan)
{
    Focus focus = pop->step_count / TURN_LENGTH % FOCUS_COUNT;
    Frontier *queue = &pop->queues[focus];
    if (pop->is_mending && (!queue->count || pop->step_count == MENDING_PATIENCE)) {
        start_from(pop, 0);
        return SEARCH_GOING;
    }
    if (!queue->count) {
        return SEARCH_FINISHED;
    }
    pop->step_count++;
    load(pop, NONE - frontier_pop(queue));
    if (!flaws_pick(&pop->finder, focus)) {
        partial_linearize(&pop->partial, plan);
        return SEARCH_FOUND;
    }
    queue_ways(pop, queue);
    size_t size = pop->nodes.capacity * (sizeof(Node) + sizeof(uint64_t));
    return size > LIMIT_SEARCH_BYTES / 2 ? SEARCH_TOO_LARGE : SEARCH_GOING;
}
