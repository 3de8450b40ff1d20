#include "plan/strips/solver.h"

#include "base/memory.h"
#include "plan/strips/cheapest.h"
#include "plan/strips/greedy.h"
#include "plan/strips/obstacles.h"
#include "plan/strips/pop.h"
#include "plan/strips/sequence.h"
#include "plan/strips/trim.h"

const char *const method_names[METHOD_COUNT + 1] = {"forward", "pop", "apop", "dpop"};

enum {
    FIRST_WIDTH = 2,
    // The least that a search gets before a cut cast is widened.
    LEAST_PATIENCE = 5000 * WORK_PER_EFFORT,
    // Plan space is endless, so a search over states runs beside it, to prove that there is no
    // plan. It starts this late, and gets one part in so many.
    PROOF_DELAY = 2000 * WORK_PER_EFFORT,
    PROOF_SHARE = 4,
};

typedef enum {
    STAGE_SURVEY,
    STAGE_GROUND,
    STAGE_TRIM,
    STAGE_SEARCH,
    STAGE_POLISH,
} Stage;

// The work on one cast.
typedef struct {
    uint32_t width;
    Grounding grounding;
    Draft draft;
    Trimmed trimmed;
    Greedy *greedy;
    Pop *pop;
    Cheapest *cheapest;
    uint64_t began_at;
    uint64_t search_began_at;
    uint64_t widens_at;
    uint64_t greedy_work;
    bool is_solvable;
} Round;

struct Solver {
    const Problem *problem;
    Budget budget;
    Meter meter;
    Stage stage;
    Survey survey;
    Round round;
    uint32_t fitting_width; // of the widest cast whose search was broken off, or 0
    bool is_last_round;
    bool has_plan;
    IdArray actions;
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
    return solver;
}

static void end_searches(Round *round)
{
    greedy_free(round->greedy);
    pop_free(round->pop);
    cheapest_free(round->cheapest);
    round->greedy = NULL;
    round->pop = NULL;
    round->cheapest = NULL;
}

static void end_round(Round *round)
{
    end_searches(round);
    trim_free(&round->trimmed);
    draft_free(&round->draft);
    ground_free(&round->grounding);
}

void solver_free(Solver *solver)
{
    if (!solver) {
        return;
    }
    end_round(&solver->round);
    survey_free(&solver->survey);
    ARRAY_FREE(&solver->actions);
    ARRAY_FREE(&solver->solution.moves);
    ARRAY_FREE(&solver->solution.obstacles);
    free(solver);
}

static void begin_round(Solver *solver, uint32_t width)
{
    end_round(&solver->round);
    solver->round = (Round){.width = width, .began_at = solver->meter.work};
    ground_start(&solver->round.grounding, &solver->survey, width, &solver->meter);
    solver->stage = STAGE_GROUND;
}

static bool is_cast_whole(const Solver *solver)
{
    return solver->round.width >= solver->survey.most_alike;
}

static void stop(Solver *solver)
{
    solver->solution.answer = solver->has_plan ? ANSWER_PLAN : ANSWER_OUT_OF_BUDGET;
}

static void widen(Solver *solver)
{
    if (is_cast_whole(solver) || solver->is_last_round) {
        stop(solver);
    } else {
        begin_round(solver, solver->round.width * 2);
    }
}

static void declare_impossible(Solver *solver)
{
    obstacles_find(&solver->round.grounding, solver->round.draft.reached, &solver->solution);
    solver->solution.answer = ANSWER_IMPOSSIBLE;
}

// If nothing is undone, one move's worth of each kind can do all that any number could.
static void handle_unreached_goal(Solver *solver)
{
    if (is_cast_whole(solver) || solver->round.width >= solver->survey.most_parameters) {
        solver->solution.is_out_of_reach = true;
        declare_impossible(solver);
    } else {
        begin_round(solver, solver->survey.most_parameters);
    }
}

static void ground(Solver *solver)
{
    Round *round = &solver->round;
    Progress progress = ground_step(&round->grounding);
    if (progress == PROGRESS_FINISHED) {
        draft_make(&round->draft, &round->grounding);
        solver->solution.ground_count = round->grounding.bindings.count;
        solver->stage = STAGE_TRIM;
    } else if (progress == PROGRESS_TOO_LARGE) {
        if (solver->has_plan || !solver->fitting_width || solver->is_last_round) {
            stop(solver);
        } else {
            solver->is_last_round = true;
            begin_round(solver, solver->fitting_width);
        }
    }
}

// A cut cast may have no plan and too many states to tell. It gets about as much as it might take
// to ground the whole cast, but never more than half of what is left.
static uint64_t time_to_widen(const Solver *solver)
{
    const Round *round = &solver->round;
    uint64_t work = solver->meter.work;
    if (is_cast_whole(solver) || solver->is_last_round || work >= solver->meter.limit) {
        return UINT64_MAX;
    }
    double growth = (double)solver->problem->entities.count / round->grounding.cast.count;
    double patience = LEAST_PATIENCE + (double)(work - round->began_at) * growth * growth;
    uint64_t half = (solver->meter.limit - work) / 2;
    return work + (patience < (double)half ? (uint64_t)patience : half);
}

static void begin_polish(Solver *solver)
{
    solver->round.cheapest =
        cheapest_create(&solver->round.trimmed.task, solver->solution.cost, &solver->meter);
    solver->stage = STAGE_POLISH;
}

static void trim(Solver *solver)
{
    Round *round = &solver->round;
    if (!bitset_has(round->draft.reached, FACT_GOAL)) {
        handle_unreached_goal(solver);
        return;
    }
    Method method = solver->budget.method;
    trim_draft(&round->trimmed, &round->draft, &round->grounding,
               method == METHOD_DPOP ? &solver->problem->former : &(Moves){0});
    task_free(&round->draft.task);
    solver->solution.ground_count = round->trimmed.task.first_axiom;
    if (solver->has_plan) {
        begin_polish(solver);
        return;
    }
    if (method != METHOD_FORWARD) {
        round->pop = pop_create(&round->trimmed.task, method != METHOD_POP, &round->trimmed.former,
                                &solver->meter);
    }
    round->search_began_at = solver->meter.work;
    round->widens_at = time_to_widen(solver);
    solver->stage = STAGE_SEARCH;
}

static void keep_plan(Solver *solver)
{
    const Task *task = &solver->round.trimmed.task;
    Moves *moves = &solver->solution.moves;
    uint32_t count = solver->actions.count;
    moves->count = 0;
    ARRAY_RESIZE(moves, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t binding = task->actions.items[solver->actions.items[i]].binding;
        ground_get_move(&solver->round.grounding, binding, &moves->items[i]);
    }
    bool *is_kept = MEMORY_NEW(bool, count);
    sequence_prune(solver->problem, moves, is_kept);
    moves->count = 0;
    solver->solution.cost = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_kept[i]) {
            moves->items[moves->count++] = moves->items[i];
            solver->solution.cost += task->actions.items[solver->actions.items[i]].cost;
        }
    }
    free(is_kept);
    survey_recast(&solver->survey, moves);
    solver->has_plan = true;
    solver->meter.work +=
        WORK_PER_LOOKUP * (solver->problem->facts.count + (uint64_t)count * count);
}

static void handle_first_plan(Solver *solver)
{
    keep_plan(solver);
    end_searches(&solver->round);
    solver->solution.is_cheapest = !solver->solution.cost;
    if (solver->solution.is_cheapest || solver->budget.method != METHOD_FORWARD) {
        stop(solver);
        return;
    }
    uint64_t limit = add_effort(solver->meter.work, solver->budget.polish_effort);
    solver->meter.limit = limit < solver->meter.limit ? limit : solver->meter.limit;
    begin_polish(solver);
}

static void handle_exhaustion(Solver *solver)
{
    Round *round = &solver->round;
    if (!is_cast_whole(solver)) {
        widen(solver);
        return;
    }
    for (uint32_t fact = 0; fact < round->trimmed.origins.count; fact++) {
        if (!bitset_has(greedy_attainable(round->greedy), fact)) {
            bitset_remove(round->draft.reached, round->trimmed.origins.items[fact]);
        }
    }
    declare_impossible(solver);
}

static void search_states(Solver *solver)
{
    Round *round = &solver->round;
    uint64_t before = solver->meter.work;
    if (!round->greedy) {
        round->greedy = greedy_create(&round->trimmed.task, &solver->meter);
    }
    Progress progress = greedy_step(round->greedy, &solver->actions);
    round->greedy_work += solver->meter.work - before;
    if (progress == PROGRESS_FOUND && solver->budget.method == METHOD_FORWARD) {
        handle_first_plan(solver);
    } else if (progress == PROGRESS_FOUND) {
        round->is_solvable = true;
        greedy_free(round->greedy);
        round->greedy = NULL;
    } else if (progress == PROGRESS_FINISHED) {
        handle_exhaustion(solver);
    } else if (progress == PROGRESS_TOO_LARGE) {
        widen(solver);
    }
}

static void search_plans(Solver *solver)
{
    Round *round = &solver->round;
    Progress progress = pop_step(round->pop, &solver->actions);
    if (progress == PROGRESS_FOUND) {
        handle_first_plan(solver);
    } else if (progress != PROGRESS_GOING) {
        pop_free(round->pop);
        round->pop = NULL;
    }
}

static void search(Solver *solver)
{
    const Round *round = &solver->round;
    uint64_t spent = solver->meter.work - round->search_began_at;
    if (round->is_solvable && !round->pop) {
        stop(solver);
    } else if (!round->is_solvable && solver->meter.work >= round->widens_at) {
        solver->fitting_width = round->width;
        widen(solver);
    } else if (round->pop &&
               (round->is_solvable || spent < PROOF_DELAY + round->greedy_work * PROOF_SHARE)) {
        search_plans(solver);
    } else {
        search_states(solver);
    }
}

static void polish(Solver *solver)
{
    Progress progress =
        cheapest_step(solver->round.cheapest, solver->solution.cost, &solver->actions);
    if (progress == PROGRESS_FOUND) {
        keep_plan(solver);
    } else if (progress == PROGRESS_FINISHED) {
        solver->solution.is_cheapest = is_cast_whole(solver);
        widen(solver);
    } else if (progress == PROGRESS_TOO_LARGE) {
        stop(solver);
    }
}

static void survey(Solver *solver)
{
    bool keeps_former = solver->budget.method == METHOD_DPOP;
    solver->survey = survey_make(solver->problem, keeps_former, &solver->meter);
    begin_round(solver, FIRST_WIDTH);
}

const Solution *solver_run(Solver *solver, uint64_t until_effort)
{
    static void (*const steps[])(Solver *) = {
        [STAGE_SURVEY] = survey, [STAGE_GROUND] = ground, [STAGE_TRIM] = trim,
        [STAGE_SEARCH] = search, [STAGE_POLISH] = polish,
    };
    uint64_t until = add_effort(0, until_effort);
    while (solver->solution.answer == ANSWER_PENDING) {
        if (solver->meter.work >= solver->meter.limit) {
            stop(solver);
        } else if (solver->meter.work >= until) {
            break;
        } else {
            steps[solver->stage](solver);
        }
    }
    solver->solution.effort = solver->meter.work / WORK_PER_EFFORT;
    return &solver->solution;
}
