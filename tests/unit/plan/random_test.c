// The planner against exhaustive search, on seeded problems.
#include "plan/strips/solver.h"
#include "unit/plan/puzzle.h"

#include <criterion/criterion.h>

enum {
    SEED_COUNT = 1500,
    AMPLE = 2000000,
};

typedef struct {
    uint32_t seed;
    Random random;
    Problem problem;
    Truth truth;
} Trial;

// Returns false after the last.
static bool next_trial(Trial *trial)
{
    while (++trial->seed <= SEED_COUNT) {
        trial->random = random_stream(trial->seed, "puzzle", "test");
        puzzle_invent(&trial->problem, &trial->random);
        trial->truth = puzzle_exhaust(&trial->problem);
        if (trial->truth.is_known) {
            return true;
        }
    }
    problem_free(&trial->problem);
    return false;
}

static Solver *create(const Trial *trial, Method method)
{
    return solver_create(&trial->problem, (Budget){method, AMPLE, AMPLE});
}

static void expect_none_needless(const Trial *trial, const Moves *plan)
{
    for (uint32_t left_out = 0; left_out < plan->count; left_out++) {
        Moves rest = {0};
        for (uint32_t i = 0; i < plan->count; i++) {
            if (i != left_out) {
                ARRAY_PUSH(&rest, plan->items[i]);
            }
        }
        cr_assert_not(puzzle_is_plan(&trial->problem, &rest, NULL), "seed %u", trial->seed);
        ARRAY_FREE(&rest);
    }
}

static void expect_truth(const Trial *trial, Method method)
{
    Solver *solver = create(trial, method);
    const Solution *solution = solver_run(solver, UINT64_MAX);
    cr_assert_eq(solution->answer, trial->truth.is_solvable ? ANSWER_PLAN : ANSWER_IMPOSSIBLE,
                 "seed %u, %s", trial->seed, method_names[method]);
    if (solution->answer == ANSWER_PLAN) {
        uint64_t cost = 0;
        cr_assert(puzzle_is_plan(&trial->problem, &solution->moves, &cost), "seed %u", trial->seed);
        cr_assert_eq(solution->cost, cost, "seed %u", trial->seed);
        cr_assert(solution->is_cheapest || method != METHOD_FORWARD, "seed %u", trial->seed);
        cr_assert(!solution->is_cheapest || cost == trial->truth.cost, "seed %u", trial->seed);
        expect_none_needless(trial, &solution->moves);
    }
    ARRAY_EACH (const Hindrance, obstacle, &solution->obstacles) {
        cr_assert_not(
            puzzle_ever_meets(&trial->problem, trial->truth, obstacle->claim, obstacle->move),
            "seed %u", trial->seed);
    }
    cr_assert(!solution->is_out_of_reach || solution->obstacles.count, "seed %u", trial->seed);
    solver_free(solver);
}

Test(random, every_method_agrees_with_exhaustive_search)
{
    uint32_t counts[2] = {0};
    for (Trial trial = {0}; next_trial(&trial);) {
        counts[trial.truth.is_solvable]++;
        for (Method method = 0; method < METHOD_COUNT; method++) {
            expect_truth(&trial, method);
        }
    }
    cr_assert_gt(counts[false], SEED_COUNT / 5);
    cr_assert_gt(counts[true], SEED_COUNT / 5);
}

// Sets the problem's former plan.
static void plan_ahead(Trial *trial)
{
    Solver *solver = create(trial, METHOD_APOP);
    const Moves *moves = &solver_run(solver, UINT64_MAX)->moves;
    ARRAY_EACH (const Move, move, moves) {
        ARRAY_PUSH(&trial->problem.former, *move);
    }
    solver_free(solver);
}

Test(random, dpop_agrees_after_an_interference)
{
    for (Trial trial = {0}; next_trial(&trial);) {
        Problem *problem = &trial.problem;
        plan_ahead(&trial);
        for (uint32_t i = 0; i < 2 && problem->facts.count; i++) {
            uint32_t lost = random_below(&trial.random, problem->facts.count);
            ARRAY_SWAP_REMOVE(&problem->facts, lost);
        }
        trial.truth = puzzle_exhaust(problem);
        if (trial.truth.is_known) {
            expect_truth(&trial, METHOD_DPOP);
        }
    }
}

Test(random, slicing_changes_nothing)
{
    for (Trial trial = {0}; next_trial(&trial);) {
        Budget budget = {trial.seed % METHOD_COUNT, 1 + random_below(&trial.random, 200), 20};
        Solver *whole = solver_create(&trial.problem, budget);
        Solver *sliced = solver_create(&trial.problem, budget);
        const Solution *expected = solver_run(whole, UINT64_MAX);
        const Solution *got = solver_run(sliced, 0);
        for (uint64_t until = 0; got->answer == ANSWER_PENDING;) {
            until += random_below(&trial.random, 4);
            got = solver_run(sliced, until);
        }
        cr_assert_eq(got->answer, expected->answer);
        cr_assert_neq(got->answer, trial.truth.is_solvable ? ANSWER_IMPOSSIBLE : ANSWER_PLAN);
        cr_assert_eq(got->effort, expected->effort);
        cr_assert_eq(got->moves.count, expected->moves.count);
        for (uint32_t i = 0; i < got->moves.count; i++) {
            cr_assert_arr_eq(&got->moves.items[i], &expected->moves.items[i], sizeof(Move));
        }
        solver_free(whole);
        solver_free(sliced);
    }
}
