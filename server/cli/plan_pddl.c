#include "cli/input.h"
#include "cli/plan.h"
#include "format/pddl/pddl.h"
#include "plan/strips/sequence.h"
#include "plan/strips/solver.h"

#include <inttypes.h>

enum {
    DEFAULT_EFFORT = 20000000,
    POLISH_EFFORT = 15000,
    // With costs, the first plan may be far from the cheapest, and someone cares.
    COSTED_POLISH_EFFORT = 500000,
    // Beyond this, the order is not worked out.
    LIMIT_ORDERED_STEPS = 2000,
};

static void write_order(const Pddl *pddl, const Moves *moves, Text *text)
{
    Precedences order = sequence_loosen(&pddl->problem, moves);
    uint32_t later = NONE;
    text_printf(text, "; order (step:those it waits for)");
    ARRAY_EACH (const Precedence, precedence, &order) {
        if (precedence->later != later) {
            later = precedence->later;
            text_printf(text, " %u:%u", later + 1, precedence->earlier + 1);
        } else {
            text_printf(text, ",%u", precedence->earlier + 1);
        }
    }
    text_printf(text, "%s\n", order.count ? "" : " any");
    ARRAY_FREE(&order);
}

static void write_plan(const Pddl *pddl, const Solution *solution, Text *text)
{
    uint32_t count = solution->moves.count;
    ARRAY_EACH (const Move, move, &solution->moves) {
        pddl_write_move(pddl, move, text);
        text_printf(text, "\n");
    }
    text_printf(text, "; %u step%s, cost ", count, count == 1 ? "" : "s");
    pddl_write_cost(pddl, solution->cost, text);
    text_printf(text, ", %s\n", solution->is_cheapest ? "the cheapest" : "not proved the cheapest");
    if (count > 1 && count <= LIMIT_ORDERED_STEPS) {
        write_order(pddl, &solution->moves, text);
    }
}

static void write_obstacles(const Pddl *pddl, const Solution *solution, Text *text)
{
    uint32_t count = solution->obstacles.count;
    if (!count) {
        Claims goal = pddl->problem.goal;
        text_printf(text, "; impossible: nothing can bring about all of these at once:");
        for (uint32_t i = goal.first; i < goal.first + goal.count; i++) {
            text_printf(text, " ");
            pddl_write_clause(pddl, i, NULL, text);
        }
        text_printf(text, "\n");
        return;
    }
    const Hindrance *last = &solution->obstacles.items[count - 1];
    text_printf(text, "; impossible: nothing can bring about ");
    pddl_write_clause(pddl, last->claim, &last->move, text);
    text_printf(text, "\n");
    ARRAY_EACH (const Hindrance, obstacle, &solution->obstacles) {
        text_printf(text, ";   %s", obstacle->move.schema == NONE ? "the goal" : "");
        if (obstacle->move.schema != NONE) {
            pddl_write_move(pddl, &obstacle->move, text);
        }
        text_printf(text, "%s needs ",
                    obstacle->move.schema == NONE ? "" : " would give that, but");
        pddl_write_clause(pddl, obstacle->claim, &obstacle->move, text);
        text_printf(text, "\n");
    }
}

static ExitCode solve(const Pddl *pddl, Method method, uint64_t most_effort)
{
    Budget budget = {method, DEFAULT_EFFORT,
                     pddl->has_costs ? COSTED_POLISH_EFFORT : POLISH_EFFORT};
    if (most_effort) {
        budget.most_effort = most_effort;
    }
    Solver *solver = solver_create(&pddl->problem, budget);
    const Solution *solution = solver_run(solver, UINT64_MAX);
    Text text = {0};
    ExitCode code = EXIT_RAN;
    if (solution->answer == ANSWER_PLAN) {
        write_plan(pddl, solution, &text);
    } else if (solution->answer == ANSWER_IMPOSSIBLE) {
        write_obstacles(pddl, solution, &text);
        code = EXIT_IMPOSSIBLE;
    } else {
        text_printf(&text, "; out of budget: there may be a plan; %s\n",
                    solution->effort >= budget.most_effort
                        ? "try a larger --budget"
                        : "the search reached its limit of memory or of steps");
        code = EXIT_OUT_OF_BUDGET;
    }
    text_printf(&text, "; planner %s, %u ground actions, effort %" PRIu64 " of %" PRIu64 "\n",
                method_names[method], solution->ground_count, solution->effort, budget.most_effort);
    (void)fputs(text_string(&text), stdout);
    ARRAY_FREE(&text);
    solver_free(solver);
    return code;
}

ExitCode plan_pddl(const char *domain_path, const char *problem_path, Method method,
                   uint64_t most_effort)
{
    Text domain = {0};
    Text problem = {0};
    ExitCode code = EXIT_BAD_INPUT;
    if (input_read_file(domain_path, &domain) && input_read_file(problem_path, &problem)) {
        Pddl pddl;
        Faults faults = {0};
        bool is_read =
            pddl_read(&pddl, (PddlFile){domain_path, text_string(&domain), domain.count},
                      (PddlFile){problem_path, text_string(&problem), problem.count}, &faults);
        faults_print(&faults, stderr);
        code = is_read ? solve(&pddl, method, most_effort) : code;
        faults_free(&faults);
        pddl_free(&pddl);
    }
    ARRAY_FREE(&domain);
    ARRAY_FREE(&problem);
    return code;
}
