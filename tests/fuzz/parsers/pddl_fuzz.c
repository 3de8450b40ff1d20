// A PDDL domain and a problem.
#include "expect.h"
#include "input.h"

#include "format/pddl/pddl.h"
#include "plan/strips/solver.h"

enum {
    MOST_EFFORT = 1500,
    POLISH_EFFORT = 200,
};

static void write_solution(const Pddl *pddl, const Solution *solution)
{
    Text text = {0};
    ARRAY_EACH (const Move, move, &solution->moves) {
        pddl_write_move(pddl, move, &text);
    }
    ARRAY_EACH (const Hindrance, obstacle, &solution->obstacles) {
        pddl_write_clause(pddl, obstacle->claim, &obstacle->move, &text);
    }
    pddl_write_cost(pddl, solution->cost, &text);
    ARRAY_FREE(&text);
}

static Answer solve(const Pddl *pddl, Method method)
{
    Solver *solver = solver_create(&pddl->problem, (Budget){method, MOST_EFFORT, POLISH_EFFORT});
    const Solution *solution = solver_run(solver, UINT64_MAX);
    Answer answer = solution->answer;
    write_solution(pddl, solution);
    solver_free(solver);
    return answer;
}

void fuzz(const Input *input)
{
    InputPart domain = input_part(input, 0);
    InputPart problem = input_part(input, 1);
    Pddl pddl;
    Faults faults = {0};
    bool is_read = pddl_read(&pddl, (PddlFile){"domain.pddl", domain.bytes, domain.size},
                             (PddlFile){"problem.pddl", problem.bytes, problem.size}, &faults);
    expect_file_faults(&faults, !is_read);
    if (is_read) {
        Answer first = solve(&pddl, METHOD_FORWARD);
        Answer second = solve(&pddl, METHOD_POP + domain.size % (METHOD_COUNT - METHOD_POP));
        EXPECT(first == second || first == ANSWER_OUT_OF_BUDGET || second == ANSWER_OUT_OF_BUDGET,
               "two planners disagree");
    }
    pddl_free(&pddl);
    faults_free(&faults);
}
