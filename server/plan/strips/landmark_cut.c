#include "plan/strips/landmark_cut.h"

#include "base/memory.h"

void landmark_cut_init(LandmarkCut *cutter, const GroundTask *task, Meter *meter)
{
    *cutter = (LandmarkCut){
        .task = task,
        .meter = meter,
        .blank_remainders = MEMORY_NEW(Remainder, task->actions.count),
        .remainders = MEMORY_NEW(Remainder, task->actions.count),
        .depths = MEMORY_NEW(uint32_t, task->fact_count),
        .is_in_zone = MEMORY_NEW(bool, task->fact_count),
        .is_in_cut = MEMORY_NEW(bool, task->actions.count),
    };
    for (uint32_t i = 0; i < task->actions.count; i++) {
        cutter->blank_remainders[i] =
            (Remainder){ids_count(ground_task_needs(task, i)), NONE, task->actions.items[i].cost};
    }
    meter->work += 2 * (uint64_t)task->actions.count;
}

void landmark_cut_free(LandmarkCut *cutter)
{
    free(cutter->blank_remainders);
    free(cutter->remainders);
    free(cutter->depths);
    free(cutter->is_in_zone);
    free(cutter->is_in_cut);
    ARRAY_FREE(&cutter->zone);
    ARRAY_FREE(&cutter->cut);
    ARRAY_FREE(&cutter->queue);
}

static inline void lower_effects(LandmarkCut *cutter, uint32_t action)
{
    Remainder remainder = cutter->remainders[action];
    uint64_t sum = (uint64_t)cutter->depths[remainder.hardest_need] + remainder.cost;
    uint32_t depth = sum < NONE ? (uint32_t)sum : NONE - 1;
    IDS_EACH (fact, ground_task_adds(cutter->task, action)) {
        if (depth < cutter->depths[*fact]) {
            cutter->depths[*fact] = depth;
            frontier_push_whole(&cutter->queue, depth, *fact);
            cutter->meter->work += WORK_PER_QUEUING;
        }
    }
    cutter->meter->work += 3;
}

static void reconsider(LandmarkCut *cutter, uint32_t action)
{
    uint32_t hardest = cutter->remainders[action].hardest_need;
    IDS_EACH (fact, ground_task_needs(cutter->task, action)) {
        hardest = cutter->depths[*fact] > cutter->depths[hardest] ? *fact : hardest;
    }
    cutter->remainders[action].hardest_need = hardest;
    cutter->meter->work += ids_count(ground_task_needs(cutter->task, action));
    lower_effects(cutter, action);
}

// Returns false if no fact waits.
static bool take_nearest(LandmarkCut *cutter, uint32_t *fact, Ids *users)
{
    while (cutter->queue.count) {
        uint32_t depth = frontier_first_cost(&cutter->queue);
        *fact = frontier_pop(&cutter->queue);
        if (depth == cutter->depths[*fact]) {
            *users = ground_task_look_up(cutter->task->users, *fact);
            cutter->meter->work += ids_count(*users);
            return true;
        }
    }
    return false;
}

static void find_depths(LandmarkCut *cutter, const uint64_t *state)
{
    const GroundTask *task = cutter->task;
    memcpy(cutter->remainders, cutter->blank_remainders, task->actions.count * sizeof(Remainder));
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        cutter->depths[fact] = NONE;
        if (bitset_has(state, fact)) {
            cutter->depths[fact] = 0;
            frontier_push_whole(&cutter->queue, 0, fact);
        }
    }
    cutter->meter->work += task->actions.count / 4 + 4 * task->fact_count;
    uint32_t fact = 0;
    for (Ids users; take_nearest(cutter, &fact, &users);) {
        IDS_EACH (action, users) {
            if (!--cutter->remainders[*action].unmet_count) {
                cutter->remainders[*action].hardest_need = fact;
                lower_effects(cutter, *action);
            }
        }
    }
}

static void update_depths(LandmarkCut *cutter)
{
    uint32_t fact = 0;
    for (Ids users; take_nearest(cutter, &fact, &users);) {
        IDS_EACH (action, users) {
            if (cutter->remainders[*action].hardest_need == fact) {
                reconsider(cutter, *action);
            }
        }
    }
}

static void add_to_zone(LandmarkCut *cutter, uint32_t fact)
{
    if (!cutter->is_in_zone[fact]) {
        cutter->is_in_zone[fact] = true;
        ARRAY_PUSH(&cutter->zone, fact);
    }
}

// Grows the zone back from the goal through the free actions, and lists the others that it meets.
static void find_zone(LandmarkCut *cutter)
{
    cutter->zone.count = cutter->cut.count = 0;
    add_to_zone(cutter, FACT_GOAL);
    for (uint32_t i = 0; i < cutter->zone.count; i++) {
        Ids givers = ground_task_look_up(cutter->task->givers, cutter->zone.items[i]);
        cutter->meter->work += 4 + 3 * ids_count(givers);
        IDS_EACH (action, givers) {
            Remainder remainder = cutter->remainders[*action];
            if (remainder.unmet_count || cutter->is_in_cut[*action]) {
                continue;
            }
            if (remainder.cost) {
                cutter->is_in_cut[*action] = true;
                ARRAY_PUSH(&cutter->cut, *action);
            } else {
                add_to_zone(cutter, remainder.hardest_need);
            }
        }
    }
}

// The cut is every action that enters the zone. Not asking whether it can be reached without the
// zone makes for a slightly weaker estimate, in far less time. Returns the cut's least cost.
static uint32_t find_cut(LandmarkCut *cutter)
{
    find_zone(cutter);
    uint32_t least = NONE;
    uint32_t count = 0;
    ARRAY_EACH (const uint32_t, action, &cutter->cut) {
        cutter->is_in_cut[*action] = false;
        if (!cutter->is_in_zone[cutter->remainders[*action].hardest_need]) {
            least = min_u32(least, cutter->remainders[*action].cost);
            cutter->cut.items[count++] = *action;
        }
    }
    cutter->cut.count = count;
    ARRAY_EACH (const uint32_t, fact, &cutter->zone) {
        cutter->is_in_zone[*fact] = false;
    }
    return least;
}

uint64_t landmark_cut_estimate(LandmarkCut *cutter, const uint64_t *state, uint64_t enough)
{
    find_depths(cutter, state);
    if (cutter->depths[FACT_GOAL] == NONE) {
        return enough;
    }
    uint64_t estimate = 0;
    while (cutter->depths[FACT_GOAL] && estimate + cutter->depths[FACT_GOAL] < enough &&
           cutter->meter->work < cutter->meter->limit) {
        uint32_t least = find_cut(cutter);
        estimate += least;
        ARRAY_EACH (const uint32_t, action, &cutter->cut) {
            cutter->remainders[*action].cost -= least;
            reconsider(cutter, *action);
        }
        update_depths(cutter);
    }
    return estimate + cutter->depths[FACT_GOAL] < enough ? estimate : enough;
}
