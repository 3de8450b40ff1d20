#include "plan/strips/flaws.h"

#include "base/memory.h"

void flaws_init(Flawfinder *finder, const Partial *partial, bool has_map)
{
    *finder = (Flawfinder){.partial = partial, .has_map = has_map};
    relaxed_init(&finder->relaxed, partial->task, partial->meter);
    relaxed_explore(&finder->relaxed, partial->task->start, NONE);
    finder->regains = MEMORY_NEW(uint32_t, partial->task->fact_count);
    memset(finder->regains, 0xff, partial->task->fact_count * sizeof(uint32_t));
    for (uint32_t action = 0; action < partial->task->actions.count; action++) {
        IDS_EACH (fact, ground_task_adds(partial->task, action)) {
            uint32_t *regain = &finder->regains[*fact];
            *regain = min_u32(*regain, finder->relaxed.tallies[action].sum);
        }
    }
}

void flaws_free(Flawfinder *finder)
{
    relaxed_free(&finder->relaxed);
    free(finder->regains);
    ARRAY_FREE(&finder->givers);
    ARRAY_FREE(&finder->estimates);
    ARRAY_FREE(&finder->ways);
}

// Valid until the next call.
static Ids find_givers(Flawfinder *finder, uint32_t fact)
{
    const GroundTask *task = finder->partial->task;
    if (finder->has_map) {
        return ground_task_look_up(task->givers, fact);
    }
    ARRAY_RESIZE(&finder->givers, 0);
    for (uint32_t action = 0; action < task->actions.count; action++) {
        if (ids_have(ground_task_adds(task, action), fact)) {
            ARRAY_PUSH(&finder->givers, action);
        }
    }
    finder->partial->meter->work += task->actions.count;
    return (Ids){finder->givers.items, finder->givers.items + finder->givers.count};
}

// Whether a link from the step would not be doomed from the outset.
static bool can_link(const Partial *partial, uint32_t giver, bool is_taken, Need need)
{
    partial->meter->work += 4;
    if ((is_taken && need.is_used_up) || !partial_can_precede(partial, giver, need.consumer)) {
        return false;
    }
    PARTIAL_EACH_EFFECT (threat, partial, partial->first_deletes.items[need.fact]) {
        partial->meter->work += 2;
        if (partial_precedes(partial, giver, threat->step) &&
            partial_precedes(partial, threat->step, need.consumer)) {
            return false;
        }
    }
    return true;
}

// Returns how many steps could give it.
static uint32_t list_linkable(const Partial *partial, Need need, uint32_t *steps)
{
    uint32_t count = 0;
    if (ground_task_is_derived(partial->task, need.fact)) {
        return 0;
    }
    if (bitset_has(partial->task->start, need.fact) &&
        can_link(partial, STEP_START, bitset_has(partial->taken_from_start, need.fact), need)) {
        steps[count++] = STEP_START;
    }
    PARTIAL_EACH_EFFECT (add, partial, partial->first_adds.items[need.fact]) {
        if (can_link(partial, add->step, add->is_taken, need)) {
            steps[count++] = add->step;
        }
    }
    return count;
}

static uint32_t estimate_need(const Flawfinder *finder, Need need)
{
    uint32_t steps[LIMIT_PARTIAL_STEPS];
    finder->partial->meter->work += 8;
    if (list_linkable(finder->partial, need, steps)) {
        return 0;
    }
    return finder->regains[need.fact];
}

// Of a step that is to be added before `consumer`. What blocks a link to that may not block this.
static uint32_t estimate_new_need(const Flawfinder *finder, Need need)
{
    const Partial *partial = finder->partial;
    partial->meter->work += 8;
    if (ground_task_is_derived(partial->task, need.fact)) {
        return finder->regains[need.fact];
    }
    if (bitset_has(partial->task->start, need.fact) &&
        !(need.is_used_up && bitset_has(partial->taken_from_start, need.fact))) {
        return 0;
    }
    PARTIAL_EACH_EFFECT (add, partial, partial->first_adds.items[need.fact]) {
        if (!(need.is_used_up && add->is_taken) &&
            partial_can_precede(partial, add->step, need.consumer)) {
            return 0;
        }
    }
    return finder->regains[need.fact];
}

// The plan as it is, for each way to start from.
static Way weigh_plan(Flawfinder *finder)
{
    const Partial *partial = finder->partial;
    Way way = {0};
    for (uint32_t step = STEP_FIRST_ACTION; step < partial->step_count; step++) {
        way.weight += relaxed_weight(&finder->relaxed, partial->actions[step]);
    }
    ARRAY_RESIZE(&finder->estimates, partial->open.count);
    for (uint32_t i = 0; i < partial->open.count; i++) {
        finder->estimates.items[i] = estimate_need(finder, partial->open.items[i]);
        way.estimate += finder->estimates.items[i];
    }
    return way;
}

static void add_order(Flawfinder *finder, Way way, uint32_t earlier, uint32_t later)
{
    if (partial_can_precede(finder->partial, earlier, later)) {
        way.refinement = (Refinement){REFINE_ORDER, earlier, later};
        ARRAY_PUSH(&finder->ways, way);
    }
}

typedef struct {
    Need link;
    uint32_t step;
    uint32_t way_count; // NONE if there is no threat
} Threat;

static Threat find_tightest_threat(const Partial *partial)
{
    Threat tightest = {.way_count = NONE};
    for (uint32_t i = partial->links.count; i-- > 0 && tightest.way_count;) {
        Need link = partial->links.items[i];
        partial->meter->work += 2;
        PARTIAL_EACH_EFFECT (threat, partial, partial->first_deletes.items[link.fact]) {
            partial->meter->work += 3;
            if (!partial_threatens(partial, threat->step, link)) {
                continue;
            }
            uint32_t way_count = (uint32_t)partial_can_precede(partial, threat->step, link.giver) +
                                 partial_can_precede(partial, link.consumer, threat->step);
            if (way_count < tightest.way_count) {
                tightest = (Threat){link, threat->step, way_count};
            }
        }
    }
    return tightest;
}

// Returns the open condition, and how many ways there are to close it.
static uint32_t pick_condition(Flawfinder *finder, Focus focus, uint32_t *way_count)
{
    const Partial *partial = finder->partial;
    uint32_t picked = NONE;
    uint64_t best = 0;
    *way_count = NONE;
    for (uint32_t i = partial->open.count; i-- > 0 && *way_count;) {
        Need need = partial->open.items[i];
        uint32_t steps[LIMIT_PARTIAL_STEPS];
        uint32_t count =
            list_linkable(partial, need, steps) + ids_count(find_givers(finder, need.fact));
        uint64_t distance = finder->relaxed.distances[need.fact];
        uint64_t urgency = count < 2 ? UINT64_MAX - count
                           : focus == FOCUS_NEWEST_HARDEST
                               ? (uint64_t)need.consumer << 32 | distance
                           : focus == FOCUS_HARDEST ? distance
                                                    : NONE - count;
        if (picked == NONE || urgency > best) {
            picked = i;
            best = urgency;
            *way_count = count;
        }
    }
    return picked;
}

static void add_giver(Flawfinder *finder, Way way, uint32_t condition, uint32_t action)
{
    const Partial *partial = finder->partial;
    const GroundTask *task = partial->task;
    uint16_t consumer = partial->open.items[condition].consumer;
    bool is_axiom = action >= task->first_axiom;
    if (!is_axiom && partial->step_count == LIMIT_PARTIAL_STEPS) {
        return;
    }
    way.refinement = (Refinement){is_axiom ? REFINE_DERIVE : REFINE_ADD_STEP, condition, action};
    way.weight += relaxed_weight(&finder->relaxed, action);
    for (uint32_t i = 0; i < partial->open.count; i++) {
        if (i != condition && finder->estimates.items[i] &&
            ids_have(ground_task_adds(task, action), partial->open.items[i].fact)) {
            way.estimate -= finder->estimates.items[i];
        }
    }
    IDS_EACH (fact, ground_task_needs(task, action)) {
        bool is_used_up = ids_have(ground_task_deletes(task, action), *fact);
        way.estimate +=
            estimate_new_need(finder, (Need){*fact, consumer, .is_used_up = is_used_up});
    }
    partial->meter->work += 2 * partial->open.count;
    ARRAY_PUSH(&finder->ways, way);
}

static void list_closings(Flawfinder *finder, Way way, uint32_t condition)
{
    Need need = finder->partial->open.items[condition];
    way.estimate -= finder->estimates.items[condition];
    uint32_t steps[LIMIT_PARTIAL_STEPS];
    uint32_t count = list_linkable(finder->partial, need, steps);
    for (uint32_t i = 0; i < count; i++) {
        way.refinement = (Refinement){REFINE_LINK, condition, steps[i]};
        ARRAY_PUSH(&finder->ways, way);
    }
    IDS_EACH (action, find_givers(finder, need.fact)) {
        add_giver(finder, way, condition, *action);
    }
}

bool flaws_pick(Flawfinder *finder, Focus focus)
{
    finder->ways.count = 0;
    Threat threat = find_tightest_threat(finder->partial);
    uint32_t way_count = NONE;
    uint32_t condition = threat.way_count < 2 ? NONE : pick_condition(finder, focus, &way_count);
    if (threat.way_count == NONE && condition == NONE) {
        return false;
    }
    Way way = weigh_plan(finder);
    if (threat.way_count <= way_count) {
        add_order(finder, way, threat.link.consumer, threat.step); // promotion
        add_order(finder, way, threat.step, threat.link.giver);    // demotion
    } else {
        list_closings(finder, way, condition);
    }
    return true;
}
