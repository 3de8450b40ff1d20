// Partial orders, and the mending of a former plan.
#include "plan/strips/sequence.h"
#include "plan/strips/solver.h"
#include "unit/plan/puzzle.h"

#include <criterion/criterion.h>

enum {
    SEED_COUNT = 3000,
    AMPLE = 2000000,
};

// Tries every way to go on from `so_far`. `made` has a bit for each move. Returns how many.
static uint32_t try_orders(const Problem *problem, const Moves *moves, const Precedences *order,
                           Moves *so_far, uint32_t made)
{
    if (so_far->count == moves->count) {
        cr_assert(puzzle_is_plan(problem, so_far, NULL));
        return 1;
    }
    uint32_t barred = made;
    ARRAY_EACH (const Precedence, precedence, order) {
        barred |= made >> precedence->earlier & 1 ? 0 : 1U << precedence->later;
    }
    uint32_t count = 0;
    for (uint32_t move = 0; move < moves->count; move++) {
        if (!(barred >> move & 1)) {
            ARRAY_PUSH(so_far, moves->items[move]);
            count += try_orders(problem, moves, order, so_far, made | 1U << move);
            so_far->count--;
        }
    }
    return count;
}

Test(order, every_order_that_is_allowed_works)
{
    Problem problem = {0};
    Moves so_far = {0};
    uint32_t loose_count = 0;
    for (uint32_t seed = 1; seed <= SEED_COUNT; seed++) {
        Random random = random_stream(seed, "puzzle", "order");
        puzzle_invent(&problem, &random);
        Solver *solver = solver_create(&problem, (Budget){METHOD_FORWARD, AMPLE, 0});
        const Solution *solution = solver_run(solver, UINT64_MAX);
        if (solution->answer == ANSWER_PLAN) {
            Precedences order = sequence_loosen(&problem, &solution->moves);
            uint32_t count = try_orders(&problem, &solution->moves, &order, &so_far, 0);
            cr_assert_gt(count, 0);
            loose_count += count > 1;
            ARRAY_FREE(&order);
        }
        solver_free(solver);
    }
    cr_assert_gt(loose_count, SEED_COUNT / 50);
    ARRAY_FREE(&so_far);
    problem_free(&problem);
}

// Anyone may open the shop, go in, and buy.
enum {
    OPEN = 1,
    INSIDE,
    SOLD,
    ABLE,
};

enum {
    UNLOCK,
    ENTER,
    BUY,
    SHOPPER_COUNT = 50,
    SHOPPER = 37,
};

static Claims add_claims(Problem *problem, const uint32_t *predicates, uint32_t count)
{
    Claims claims = {problem->claims.count, count};
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&problem->claims,
                   problem_make_claim(problem, predicates[i], &(ClaimTerm){TERM_PARAMETER}, false));
    }
    return claims;
}

static void add_fact(Problem *problem, uint32_t predicate, ClaimTerm entity)
{
    ARRAY_PUSH(&problem->facts, problem_make_claim(problem, predicate, &entity, false));
}

// The former plan has one shopper do it all. `unable` may be NONE.
static Problem make_shop(uint32_t unable)
{
    Problem problem = {0};
    problem_reset(&problem);
    for (uint32_t predicate = OPEN; predicate <= ABLE; predicate++) {
        problem_add_predicate(&problem, predicate == INSIDE || predicate == ABLE, 0);
    }
    for (uint32_t schema = UNLOCK; schema <= BUY; schema++) {
        Claims pre = add_claims(&problem, (uint32_t[]){ABLE, OPEN + schema - 1}, schema ? 2 : 1);
        Claims effects = add_claims(&problem, (uint32_t[]){OPEN + schema}, 1);
        ARRAY_PUSH(&problem.schemas, (Schema){1, pre, effects, 1, NONE});
        ARRAY_PUSH(&problem.former, (Move){schema, {SHOPPER}});
    }
    ARRAY_RESIZE(&problem.entities, SHOPPER_COUNT);
    for (uint32_t entity = 0; entity < SHOPPER_COUNT; entity++) {
        if (entity != unable) {
            add_fact(&problem, ABLE, entity);
        }
    }
    problem.goal = add_claims(&problem, (uint32_t[]){SOLD}, 1);
    return problem;
}

// The plan is the schemas from `first` on, all by one shopper. Frees the problem.
static void expect_plan(Problem *problem, Method method, uint32_t first, uint32_t shopper)
{
    Solver *solver = solver_create(problem, (Budget){method, AMPLE, AMPLE});
    const Moves *moves = &solver_run(solver, UINT64_MAX)->moves;
    cr_assert_eq(moves->count, BUY + 1 - first);
    for (uint32_t i = 0; i < moves->count; i++) {
        cr_assert_eq(moves->items[i].schema, first + i);
        cr_assert_eq(moves->items[i].arguments[0], shopper);
    }
    solver_free(solver);
    problem_free(problem);
}

Test(mending, only_dpop_keeps_the_former_cast)
{
    for (Method method = 0; method < METHOD_COUNT; method++) {
        Problem problem = make_shop(NONE);
        expect_plan(&problem, method, UNLOCK, method == METHOD_DPOP ? SHOPPER : 0);
    }
}

Test(mending, a_step_that_someone_else_has_done_is_dropped)
{
    Problem problem = make_shop(NONE);
    add_fact(&problem, OPEN, 0);
    expect_plan(&problem, METHOD_DPOP, ENTER, SHOPPER);
}

Test(mending, steps_that_can_no_longer_be_taken_are_recast)
{
    Problem problem = make_shop(SHOPPER);
    expect_plan(&problem, METHOD_DPOP, UNLOCK, 0);
}
