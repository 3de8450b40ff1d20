#include "cli/input.h"
#include "cli/plan.h"
#include "format/document.h"
#include "format/edit/splice.h"
#include "format/report/completion.h"

static void say_flaw(const char *kind, FlawView flaw)
{
    if (flaw.step) {
        cli_complain("%s: step '%s': %s", kind, flaw.step, flaw.why);
    } else {
        cli_complain("%s: the goal: %s", kind, flaw.why);
    }
}

// The file has been loaded once already, so it has no faults.
static void print_arc(const char *path, const Text *content, const Model *model, const char *name,
                      const CompletionView *view)
{
    Faults faults = {0};
    Document document;
    document_read(path, text_string(content), content->count, &document, &faults);
    const json_t *written = json_object_get(json_object_get(document.root, "arcs"), name);
    json_t *arc = completion_to_arc(model, written, view);
    Text text = splice_text("", NULL, arc);
    fputs(text_string(&text), stdout);
    ARRAY_FREE(&text);
    json_decref(arc);
    document_free(&document);
    faults_free(&faults);
}

static ExitCode complete(const char *path, const Text *content, const LoadedWorld *world,
                         const Arc *arc, uint64_t most_effort)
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
    ExitCode code = EXIT_RAN;
    if (view->answer == ANSWER_PLAN) {
        print_arc(path, content, world->model, arc->name, view);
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
    Text content = {0};
    LoadedWorld world = {0};
    const Arc *stored = NULL;
    if (input_read_file(path, &content) &&
        load_world(path, text_string(&content), content.count, LOAD_FITTING_THREADS, &world)) {
        stored = input_find_arc(world.model, name);
    }
    ExitCode code = EXIT_BAD_INPUT;
    if (stored) {
        Arc arc = *stored;
        arc.method = method == METHOD_COUNT ? arc.method : method;
        code =
            complete(path, &content, &world, &arc, most_effort ? most_effort : LIMIT_STORY_EFFORT);
    }
    load_free(&world);
    ARRAY_FREE(&content);
    return code;
}
