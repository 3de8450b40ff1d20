#include "plan/strips/relaxed.h"

#include "base/memory.h"

enum {
    MEAN_WEIGHT = 4,
    MOST_WEIGHT = 24,
    MOST_DISTANCE = 1 << 30, // sums can double at each step
};

void relaxed_init(Relaxed *relaxed, const GroundTask *task, Meter *meter)
{
    *relaxed = (Relaxed){
        .task = task,
        .meter = meter,
        .blank_tallies = MEMORY_NEW(ActionTally, task->actions.count),
        .tallies = MEMORY_NEW(ActionTally, task->actions.count),
        .distances = MEMORY_NEW(uint32_t, task->fact_count),
        .supporters = MEMORY_NEW(uint32_t, task->fact_count),
        .demands = MEMORY_NEW(Demand, task->fact_count),
        .is_planned = MEMORY_NEW(bool, task->actions.count),
    };
    uint64_t total = 0;
    ARRAY_EACH (const Action, action, &task->actions) {
        total += action->cost;
    }
    for (uint32_t i = 0; i < task->actions.count; i++) {
        uint64_t scaled = (uint64_t)task->actions.items[i].cost * task->first_axiom;
        uint64_t weight = 1 + (total ? scaled * (MEAN_WEIGHT - 1) / total : 0);
        weight = weight < MOST_WEIGHT ? weight : MOST_WEIGHT;
        relaxed->blank_tallies[i] = (ActionTally){ids_count(ground_task_needs(task, i)),
                                                  i < task->first_axiom ? (uint32_t)weight : 0};
    }
    meter->work += 8 * (uint64_t)task->actions.count;
}

void relaxed_free(Relaxed *relaxed)
{
    free(relaxed->blank_tallies);
    free(relaxed->tallies);
    free(relaxed->distances);
    free(relaxed->supporters);
    free(relaxed->is_planned);
    free(relaxed->demands);
    ARRAY_FREE(&relaxed->queue);
    ARRAY_FREE(&relaxed->plan);
}

// Returns the work done.
static inline uint32_t settle(Relaxed *relaxed, uint32_t fact, uint32_t distance)
{
    const GroundTask *task = relaxed->task;
    Ids users = ground_task_look_up(task->users, fact);
    uint32_t work = 2 + ids_count(users);
    IDS_EACH (action, users) {
        ActionTally *tally = &relaxed->tallies[*action];
        uint32_t sum = tally->sum = min_u32(tally->sum + distance, MOST_DISTANCE);
        if (--tally->unmet_count) {
            continue;
        }
        IDS_EACH (added, ground_task_adds(task, *action)) {
            work += 2;
            if (sum < relaxed->distances[*added]) {
                relaxed->distances[*added] = sum;
                relaxed->supporters[*added] = *action;
                frontier_push_whole(&relaxed->queue, sum, *added);
                work += WORK_PER_QUEUING;
            } else if (sum == relaxed->distances[*added] && sum > distance) {
                relaxed->supporters[*added] = min_u32(relaxed->supporters[*added], *action);
            }
        }
    }
    return work;
}

void relaxed_explore(Relaxed *relaxed, const uint64_t *state, uint32_t last_fact)
{
    const GroundTask *task = relaxed->task;
    uint64_t work = task->actions.count / 8 + task->fact_count;
    memcpy(relaxed->tallies, relaxed->blank_tallies, task->actions.count * sizeof(ActionTally));
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        relaxed->distances[fact] = bitset_has(state, fact) ? 0 : NONE;
    }
    relaxed->queue.count = 0;
    for (uint32_t word = 0; word < task->state_words; word++) {
        for (uint64_t bits = state[word]; bits; bits &= bits - 1) {
            work += settle(relaxed, word * 64 + (uint32_t)__builtin_ctzll(bits), 0);
        }
    }
    while (relaxed->queue.count) {
        uint32_t distance = frontier_first_cost(&relaxed->queue);
        uint32_t fact = frontier_pop(&relaxed->queue);
        if (fact == last_fact) {
            break;
        }
        if (distance == relaxed->distances[fact]) {
            work += settle(relaxed, fact, distance);
        }
    }
    relaxed->meter->work += work;
}

static void support(Relaxed *relaxed, uint32_t fact)
{
    uint32_t action = relaxed->supporters[fact];
    if (relaxed->distances[fact] && !relaxed->is_planned[action]) {
        relaxed->is_planned[action] = true;
        ARRAY_PUSH(&relaxed->plan, action);
    }
}

uint32_t relaxed_estimate(Relaxed *relaxed, const uint64_t *state)
{
    ARRAY_EACH (const uint32_t, action, &relaxed->plan) {
        relaxed->is_planned[*action] = false;
    }
    relaxed->plan.count = 0;
    memset(relaxed->demands, 0, relaxed->task->fact_count * sizeof(Demand));
    relaxed_explore(relaxed, state, FACT_GOAL);
    if (relaxed->distances[FACT_GOAL] == NONE) {
        return NONE;
    }
    uint32_t weight = 0;
    support(relaxed, FACT_GOAL);
    for (uint32_t i = 0; i < relaxed->plan.count; i++) {
        uint32_t sum = relaxed->tallies[relaxed->plan.items[i]].sum;
        weight += relaxed_weight(relaxed, relaxed->plan.items[i]);
        IDS_EACH (fact, ground_task_needs(relaxed->task, relaxed->plan.items[i])) {
            support(relaxed, *fact);
            Demand *demand = &relaxed->demands[*fact];
            demand->soonest = demand->count++ ? min_u32(demand->soonest, sum) : sum;
        }
    }
    relaxed->meter->work += 8 * relaxed->plan.count;
    return weight;
}

uint32_t relaxed_rank(const Relaxed *relaxed, uint32_t action)
{
    const GroundTask *task = relaxed->task;
    uint32_t harm = 0;
    IDS_EACH (fact, ground_task_deletes(task, action)) {
        harm += relaxed->demands[*fact].count - ids_have(ground_task_needs(task, action), *fact);
    }
    uint32_t delay = RELAXED_HARMLESS;
    IDS_EACH (fact, ground_task_adds(task, action)) {
        Demand demand = relaxed->demands[*fact];
        delay = demand.count ? min_u32(delay, demand.soonest) : delay;
    }
    relaxed->meter->work += 12;
    return min_u32(harm, UINT16_MAX - 1) * (RELAXED_HARMLESS + 1) + delay;
}
