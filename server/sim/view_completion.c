#include "sim/view_completion.h"

#include "base/memory.h"
#include "plan/story/fixes.h"
#include "plan/story/forecast.h"
#include "plan/story/precedence.h"
#include "plan/story/timetable.h"
#include "sim/internal.h"

struct Completion {
    const Arc *arc;
    Storyline storyline; // an authored step's id is its number in the arc
    Repair repair;
    Bans bans; // always none
    CompletionView view;
};

static void add_steps(Storyline *storyline, const Arc *arc)
{
    for (uint32_t id = 0; id < arc->step_count; id++) {
        const Step *step = &arc->steps[id];
        StoryStep added = {id, step->name, step->order, step->beat, .on_fail = step->on_fail};
        added.after = (StepIds){step->after, step->after_count};
        added.ends_with = (StepIds){step->ends_with, step->ends_with_count};
        added.is_pinned = step->is_pinned;
        added.pin_ticks = step->pin_ticks;
        ARRAY_PUSH(&storyline->steps, added);
        names_add(&storyline->step_names, step->name);
    }
    storyline_list_named(storyline);
    precedence_settle(storyline, true);
}

static void list_flaws(Storyline *storyline, CompletionView *view)
{
    Lapses lapses = {0};
    fixes_check(storyline, &storyline->steps, &lapses);
    FlawView *flaws = ARENA_NEW(&storyline->arena, FlawView, lapses.count);
    ARRAY_EACH (const Lapse, lapse, &lapses) {
        const char *step = lapse->place == NONE ? NULL : storyline->steps.items[lapse->place].name;
        flaws[view->flaw_count++] = (FlawView){step, lapse->why};
    }
    view->flaws = flaws;
    ARRAY_FREE(&lapses);
}

Completion *view_begin_completion(const Sim *sim, const Arc *arc, uint64_t most_effort)
{
    Completion *completion = MEMORY_NEW(Completion, 1);
    completion->arc = arc;
    Storyline *storyline = &completion->storyline;
    *storyline = (Storyline){
        .scheduler = &sim->scheduler,
        .scene = &sim->scene,
        .proposal = {{SOURCE_ARC, NONE}, rank_of(LEVEL_STORY, arc->is_protected)},
        .method = (Method)arc->method,
        .goal = arc->goal,
        .variable_count = arc->variable_count,
        .bans = &completion->bans,
    };
    if (arc->step_count > LIMIT_STORYLINE_STEPS) {
        completion->view.answer = ANSWER_OUT_OF_BUDGET;
        completion->view.impasse.why =
            arena_printf(&storyline->arena, "the planner takes up to %d steps; split the arc",
                         LIMIT_STORYLINE_STEPS);
        return completion;
    }
    add_steps(storyline, arc);
    list_flaws(storyline, &completion->view);
    repair_begin(&completion->repair, OCCASION_START, most_effort);
    return completion;
}

static const Part *list_chosen(Forecast *forecast, const StoryStep *step, uint32_t *count)
{
    Storyline *storyline = forecast->storyline;
    Cast given;
    story_step_cast(step, storyline->scene, NULL, &given);
    for (uint32_t slot = 0; slot < given.tree->slot_count; slot++) {
        if (!(cast_open_roles(&given) & slot_bit(slot))) {
            forecast->cast.slots[slot] = (Value){0};
        }
    }
    return cast_parts(cast_walk(given.tree, forecast_reading(forecast)), &storyline->arena, count);
}

static uint32_t rank_by_depth(const StorySteps *steps, const StoryStep *step)
{
    uint32_t rank = 0;
    ARRAY_EACH (const StoryStep, other, steps) {
        rank += other->depth < step->depth || (other->depth == step->depth && other < step);
    }
    return rank;
}

static void list_steps(Storyline *storyline, CompletionView *view)
{
    CompletedStep *steps = ARENA_NEW(&storyline->arena, CompletedStep, storyline->steps.count);
    Forecast forecast;
    forecast_begin(&forecast, storyline);
    ARRAY_EACH (StoryStep, step, &storyline->steps) {
        CompletedStep *listed = &steps[rank_by_depth(&storyline->steps, step)];
        const char **waits = ARENA_NEW(&storyline->arena, const char *, step->waits.count);
        for (uint32_t i = 0; i < step->waits.count; i++) {
            waits[i] = storyline->steps.items[step->waits.ids[i]].name;
        }
        *listed = (CompletedStep){step->name,
                                  step->order.event,
                                  step->beat,
                                  .waits = waits,
                                  .wait_count = step->waits.count,
                                  .reason = step->reason};
        forecast_try(&forecast, step, NONE);
        forecast_pass(&forecast, step);
        listed->cast = list_chosen(&forecast, step, &listed->cast_count);
        view->cost += step->is_planned ? storyline->scene->model->events[listed->event].cost : 0;
    }
    forecast_free(&forecast);
    view->steps = steps;
    view->step_count = storyline->steps.count;
}

const CompletionView *view_continue_completion(Completion *completion, uint64_t effort)
{
    CompletionView *view = &completion->view;
    if (view->answer != ANSWER_PENDING) {
        return view;
    }
    bool works = repair_run(&completion->repair, &completion->storyline, effort);
    const Waiver *waiver = waivers_impasse(&completion->repair.waivers);
    if (waiver) {
        const Step *steps = completion->arc->steps;
        view->answer =
            waiver->excuse == EXCUSE_IMPOSSIBLE ? ANSWER_IMPOSSIBLE : ANSWER_OUT_OF_BUDGET;
        view->impasse =
            (FlawView){waiver->step == STEP_OF_GOAL ? NULL : steps[waiver->step].name, waiver->why};
    } else if (works) {
        view->answer = ANSWER_PLAN;
        list_steps(&completion->storyline, view);
        view->delays = timetable_find_delays(&completion->storyline, &view->delay_count);
    }
    return view->answer == ANSWER_PENDING ? NULL : view;
}

void view_end_completion(Completion *completion)
{
    if (completion) {
        repair_free(&completion->repair);
        storyline_free(&completion->storyline);
        free(completion);
    }
}
