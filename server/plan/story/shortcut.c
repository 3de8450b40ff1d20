#include "plan/story/shortcut.h"

#include "plan/story/adoption.h"

static double cost_of(const Model *model, const StorySteps *steps)
{
    double cost = 0;
    ARRAY_EACH (const StoryStep, step, steps) {
        cost += step->is_planned ? model->events[step->order.event].cost : 0;
    }
    return cost;
}

bool shortcut_take(Storyline *storyline, Breadth breadth, Budget budget)
{
    const Model *model = storyline->scene->model;
    StorySteps old = {0};
    story_steps_copy(&old, &storyline->steps);
    story_steps_drop_planned(&old);
    Formulation formulation = {0};
    formulation_pose(&formulation, storyline, &old, breadth);
    Solver *solver = solver_create(&formulation.problem, budget);
    const Solution *solution = solver_run(solver, UINT64_MAX);
    storyline->effort += solution->effort;

    story_steps_copy(&old, &storyline->steps);
    bool is_cheaper = solution->answer == ANSWER_PLAN &&
                      adoption_take(storyline, &formulation, &solution->moves) &&
                      cost_of(model, &storyline->steps) < cost_of(model, &old);
    if (!is_cheaper) {
        story_steps_copy(&storyline->steps, &old);
    }
    solver_free(solver);
    formulation_free(&formulation);
    ARRAY_FREE(&old);
    return is_cheaper;
}
