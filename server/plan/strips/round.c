#include "plan/strips/round.h"

enum {
    LEAST_PATIENCE = 5000 * WORK_PER_EFFORT,
    // Most searches are over before pairs of facts would have been worth finding.
    LEAST_PAIRS_DELAY = 500 * WORK_PER_EFFORT,
    // Plan space is endless, so a search over states runs beside it, to prove that there is no
    // plan. It starts this late, and gets one part in so many.
    PROOF_DELAY = 2000 * WORK_PER_EFFORT,
    PROOF_SHARE = 4,
};

#define NEVER UINT64_MAX

void round_start(Round *round, const Survey *survey, uint32_t width, Method method, Meter *meter)
{
    *round = (Round){.method = method, .meter = meter, .width = width, .began_at = meter->work};
    grounding_start(&round->grounding, survey, width, meter);
}

static void end_greedy(Round *round)
{
    greedy_free(round->greedy);
    round->greedy = NULL;
}

void round_free(Round *round)
{
    end_greedy(round);
    pop_free(round->pop);
    pairs_free(&round->pairs);
    astar_free(round->astar);
    trim_free(&round->trimmed);
    draft_free(&round->draft);
    grounding_free(&round->grounding);
    ARRAY_FREE(&round->plan);
    *round = (Round){0};
}

static RoundEnd ground(Round *round)
{
    SearchStatus status = grounding_step(&round->grounding);
    round->ground_count = round->grounding.instances.count;
    if (status != SEARCH_FINISHED) {
        return status == SEARCH_GOING ? ROUND_GOING : ROUND_TOO_LARGE;
    }
    draft_make(&round->draft, &round->grounding);
    return bitset_has(round->draft.reached, FACT_GOAL) ? ROUND_GOING : ROUND_UNREACHED;
}

// A cut cast may have no plan and too many states to tell. It gets about as much as it might take
// to ground the whole cast, but never more than half of what is left.
static uint64_t time_to_stall(const Round *round)
{
    uint64_t work = round->meter->work;
    if (round_is_whole(round) || round->is_patient || work >= round->meter->limit) {
        return NEVER;
    }
    const Grounding *grounding = &round->grounding;
    double growth = (double)grounding->survey->problem->entities.count / grounding->cast.count;
    double patience = LEAST_PATIENCE + (double)(work - round->began_at) * growth * growth;
    uint64_t half = (round->meter->limit - work) / 2;
    return work + (patience < (double)half ? (uint64_t)patience : half);
}

static void trim(Round *round)
{
    const Moves *former = &round->grounding.survey->problem->former;
    const GroundTask *task = &round->trimmed.task;
    trim_draft(&round->trimmed, &round->draft, &round->grounding,
               round->method == METHOD_DPOP ? former : &(Moves){0});
    ground_task_free(&round->draft.task);
    round->ground_count = task->first_axiom;
    if (round->method != METHOD_FORWARD) {
        bool has_map = round->method != METHOD_POP;
        round->pop = pop_create(task, has_map, &round->trimmed.former, round->meter);
    }
    round->search_began_at = round->meter->work;
    round->pairs_at = task->fact_count > LIMIT_PAIRED_FACTS
                          ? NEVER
                          : round->meter->work + LEAST_PAIRS_DELAY + pairs_foresee_work(task);
    round->stalls_at = time_to_stall(round);
}

static void rule_out_all_but(Round *round, const uint64_t *attainable)
{
    for (uint32_t fact = 0; fact < round->trimmed.origins.count; fact++) {
        if (!bitset_has(attainable, fact)) {
            bitset_remove(round->draft.reached, round->trimmed.origins.items[fact]);
        }
    }
}

static RoundEnd search_pairs(Round *round)
{
    if (!round->pairs.task) {
        pairs_init(&round->pairs, &round->trimmed.task, round->meter);
    }
    SearchStatus status = pairs_step(&round->pairs);
    if (status == SEARCH_FINISHED) {
        rule_out_all_but(round, round->pairs.attainable);
        return ROUND_CLASHING;
    }
    if (status == SEARCH_FOUND) {
        pairs_free(&round->pairs);
        round->pairs_at = NEVER;
    }
    return ROUND_GOING;
}

static RoundEnd search_states(Round *round)
{
    uint64_t before = round->meter->work;
    if (!round->greedy) {
        round->greedy = greedy_create(&round->trimmed.task, round->meter);
    }
    SearchStatus status = greedy_step(round->greedy, &round->plan);
    round->greedy_work += round->meter->work - before;
    if (status == SEARCH_FOUND) {
        end_greedy(round);
        round->is_solvable = true;
        return round->method == METHOD_FORWARD ? ROUND_FOUND : ROUND_GOING;
    }
    round->is_exhausted = status == SEARCH_FINISHED;
    return status == SEARCH_TOO_LARGE ? ROUND_STALLED : ROUND_GOING;
}

static RoundEnd search_plans(Round *round)
{
    SearchStatus status = pop_step(round->pop, &round->plan);
    if (status != SEARCH_GOING) {
        pop_free(round->pop);
        round->pop = NULL;
    }
    return status == SEARCH_FOUND ? ROUND_FOUND : ROUND_GOING;
}

static RoundEnd search(Round *round)
{
    uint64_t work = round->meter->work;
    if (round->is_solvable) {
        return round->pop ? search_plans(round) : ROUND_GIVEN_UP;
    }
    // Exhaustion says nothing of a wider cast, but a clash may.
    if (round->is_exhausted && (round_is_whole(round) || round->pairs_at == NEVER)) {
        rule_out_all_but(round, greedy_attainable(round->greedy));
        return ROUND_EXHAUSTED;
    }
    if (round->is_exhausted || work >= round->pairs_at) {
        return search_pairs(round);
    }
    if (work >= round->stalls_at) {
        return ROUND_STALLED;
    }
    bool is_proof_due =
        work - round->search_began_at >= PROOF_DELAY + round->greedy_work * PROOF_SHARE;
    return round->pop && !is_proof_due ? search_plans(round) : search_states(round);
}

static RoundEnd polish(Round *round, uint64_t bound)
{
    static const RoundEnd ends[] = {
        [SEARCH_GOING] = ROUND_GOING,
        [SEARCH_FOUND] = ROUND_FOUND,
        [SEARCH_FINISHED] = ROUND_POLISHED,
        [SEARCH_TOO_LARGE] = ROUND_GIVEN_UP,
    };
    if (!round->astar) {
        round->astar = astar_create(&round->trimmed.task, bound, round->meter);
    }
    return ends[astar_step(round->astar, bound, &round->plan)];
}

RoundEnd round_step(Round *round, uint64_t bound)
{
    if (!round->draft.reached) {
        return ground(round);
    }
    if (!round->trimmed.task.start) {
        trim(round);
        return ROUND_GOING;
    }
    return bound == NO_BOUND ? search(round) : polish(round, bound);
}
