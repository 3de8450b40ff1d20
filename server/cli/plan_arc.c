#include "cli/input.h"
#include "cli/plan.h"
#include "format/edit/printer.h"
#include "format/report/completion.h"

static void say_flaw(const char *kind, FlawView flaw)
{
    if (flaw.step) {
        cli_complain("%s: step '%s': %s", kind, flaw.step, flaw.why);
    } else {
        cli_complain("%s: the goal: %s", kind, flaw.why);
    }
}

static void print_arc(const Model *model, const Arc *arc, const CompletionView *view)
{
    json_t *completed = completion_to_arc(model, arc, view);
    Printer printer = printer_open("");
    printer_add_value(&printer, completed, 0);
    puts(text_string(&printer.text));
    ARRAY_FREE(&printer.text);
    json_decref(completed);
}

static ExitCode complete(const LoadedWorld *world, const Arc *arc, uint64_t most_effort)
{
    Sim *sim = load_create_sim(world, world->model->seed);
    Completion *completion = view_begin_completion(sim, arc, most_effort);
    const CompletionView *view = NULL;
    while (!view) {
        view = view_continue_completion(completion, most_effort);
    }
    for (uint32_t i = 0; i < view->flaw_count; i++) {
        say_flaw("as written", view->flaws[i]);
    }
    for (uint32_t i = 0; i < view->delay_count; i++) {
        say_flaw("late", (FlawView){view->delays[i].step, view->delays[i].why});
    }
    ExitCode code = EXIT_RAN;
    if (view->answer == ANSWER_PLAN) {
        print_arc(world->model, arc, view);
    } else {
        code = view->answer == ANSWER_IMPOSSIBLE ? EXIT_IMPOSSIBLE : EXIT_OUT_OF_BUDGET;
        say_flaw(code == EXIT_IMPOSSIBLE ? "impossible" : "out of budget", view->impasse);
    }
    view_end_completion(completion);
    sim_free(sim);
    return code;
}

ExitCode plan_arc(const char *path, const char *name, Method method, uint64_t most_effort)
{
    LoadedWorld world;
    bool is_loaded = input_load_world(path, LOAD_FITTING_THREADS, &world);
    const Arc *stored = is_loaded ? input_find_arc(world.model, name) : NULL;
    ExitCode code = EXIT_BAD_INPUT;
    if (stored) {
        Arc arc = *stored;
        arc.method = method == METHOD_COUNT ? arc.method : method;
        code = complete(&world, &arc, most_effort ? most_effort : LIMIT_STORY_EFFORT);
    }
    load_free(&world);
    return code;
}
