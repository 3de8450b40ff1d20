#include "plan/strips/solver.h"

#include "base/memory.h"
#include "plan/strips/obstacles.h"
#include "plan/strips/round.h"
#include "plan/strips/sequence.h"

const char *const method_names[METHOD_COUNT + 1] = {"forward", "pop", "apop", "dpop"};

enum {
    FIRST_WIDTH = 2
};

struct Solver {
    const Problem *problem;
    Budget budget;
    Meter meter;
    Survey survey;
    Round round;
    uint32_t stalled_width; // of the widest cast whose search was broken off, or 0
    uint64_t bound;
    Solution solution;
};

static uint64_t add_effort(uint64_t work, uint64_t effort)
{
    return effort < (UINT64_MAX - work) / WORK_PER_EFFORT ? work + effort * WORK_PER_EFFORT
                                                          : UINT64_MAX;
}

Solver *solver_create(const Problem *problem, Budget budget)
{
    Solver *solver = MEMORY_NEW(Solver, 1);
    solver->problem = problem;
    solver->budget = budget;
    solver->meter.limit = add_effort(0, budget.most_effort);
    solver->bound = NO_BOUND;
    return solver;
}

void solver_free(Solver *solver)
{
    if (!solver) {
        return;
    }
    round_free(&solver->round);
    survey_free(&solver->survey);
    ARRAY_FREE(&solver->solution.moves);
    ARRAY_FREE(&solver->solution.obstacles);
    free(solver);
}

static void begin_round(Solver *solver, uint32_t width)
{
    round_free(&solver->round);
    round_start(&solver->round, &solver->survey, width, solver->budget.method, &solver->meter);
}

static void stop(Solver *solver)
{
    solver->solution.answer = solver->bound == NO_BOUND ? ANSWER_OUT_OF_BUDGET : ANSWER_PLAN;
}

static void widen_to(Solver *solver, uint32_t width)
{
    if (round_is_whole(&solver->round) || solver->round.is_patient) {
        stop(solver);
    } else {
        begin_round(solver, width);
    }
}

// Goes back to the widest cast that did fit, and gives it all that is left.
static void narrow(Solver *solver)
{
    if (solver->bound != NO_BOUND || !solver->stalled_width || solver->round.is_patient) {
        stop(solver);
    } else {
        begin_round(solver, solver->stalled_width);
        solver->round.is_patient = true;
    }
}

// The round's proof holds for the whole cast if its own was at least `enough` wide.
static bool conclude(Solver *solver, uint32_t enough)
{
    Round *round = &solver->round;
    if (round->width < enough && !round_is_whole(round)) {
        widen_to(solver, enough);
        return false;
    }
    obstacles_find(&round->grounding, round->draft.reached, &solver->solution);
    solver->solution.answer = ANSWER_IMPOSSIBLE;
    return true;
}

static void keep_plan(Solver *solver)
{
    const Round *round = &solver->round;
    const Action *actions = round->trimmed.task.actions.items;
    Moves *moves = &solver->solution.moves;
    uint32_t count = round->plan.count;
    moves->count = 0;
    ARRAY_RESIZE(moves, count);
    for (uint32_t i = 0; i < count; i++) {
        grounding_get_move(&round->grounding, actions[round->plan.items[i]].instance,
                           &moves->items[i]);
    }
    bool *is_kept = MEMORY_NEW(bool, count);
    sequence_prune(solver->problem, moves, is_kept);
    moves->count = 0;
    solver->solution.cost = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_kept[i]) {
            moves->items[moves->count++] = moves->items[i];
            solver->solution.cost += actions[round->plan.items[i]].cost;
        }
    }
    free(is_kept);
    survey_recast(&solver->survey, moves);
    solver->meter.work +=
        WORK_PER_LOOKUP * (solver->problem->facts.count + (uint64_t)count * count);
}

static void handle_plan(Solver *solver)
{
    keep_plan(solver);
    solver->bound = solver->solution.cost;
    solver->solution.is_cheapest = !solver->bound;
    // For any plan after the first, the limit is lower already.
    uint64_t limit = add_effort(solver->meter.work, solver->budget.polish_effort);
    solver->meter.limit = limit < solver->meter.limit ? limit : solver->meter.limit;
    if (solver->solution.is_cheapest || solver->budget.method != METHOD_FORWARD) {
        stop(solver);
    }
}

// If nothing is undone, one move's worth of each kind of entity can do all that any number could.
// To bring about a pair of facts, that is enough beside those in the fact that is left alone.
static void step(Solver *solver)
{
    const Survey *survey = &solver->survey;
    Round *round = &solver->round;
    RoundEnd end = round_step(round, solver->bound);
    solver->solution.ground_count = round->ground_count;
    switch (end) {
    case ROUND_GOING:
        break;
    case ROUND_FOUND:
        handle_plan(solver);
        break;
    case ROUND_POLISHED:
        solver->solution.is_cheapest = round_is_whole(round);
        widen_to(solver, round->width * 2);
        break;
    case ROUND_UNREACHED:
        solver->solution.is_out_of_reach = conclude(solver, survey->most_parameters);
        break;
    case ROUND_CLASHING:
        conclude(solver, survey->most_parameters + survey->most_in_clause);
        break;
    case ROUND_EXHAUSTED:
        conclude(solver, round->width * 2);
        break;
    case ROUND_STALLED:
        solver->stalled_width = round->width;
        widen_to(solver, round->width * 2);
        break;
    case ROUND_TOO_LARGE:
        narrow(solver);
        break;
    case ROUND_GIVEN_UP:
        stop(solver);
        break;
    }
}

const Solution *solver_run(Solver *solver, uint64_t until_effort)
{
    uint64_t until = add_effort(0, until_effort);
    while (solver->solution.answer == ANSWER_PENDING) {
        if (solver->meter.work >= solver->meter.limit) {
            stop(solver);
        } else if (solver->meter.work >= until) {
            break;
        } else if (solver->survey.problem) {
            step(solver);
        } else {
            bool keeps_former = solver->budget.method == METHOD_DPOP;
            solver->survey = survey_make(solver->problem, keeps_former, &solver->meter);
            begin_round(solver, FIRST_WIDTH);
        }
    }
    solver->solution.effort = solver->meter.work / WORK_PER_EFFORT;
    return &solver->solution;
}
