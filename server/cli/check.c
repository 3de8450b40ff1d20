#include "cli/input.h"

#include <stdio.h>

static void print_count(const char *before, uint32_t count, const char *noun)
{
    printf("%s%u %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_summary(const char *path, const LoadedWorld *world)
{
    const Model *model = world->model;
    printf("%s: ok", path);
    print_count(": ", model->actor_count, "actor");
    print_count(", ", model->first_crowd - model->actor_count, "thing");
    print_count(", ", model_crowd_count(model), "crowd");
    print_count(", ", model->authored_event_count, "event");
    print_count(", ", names_count(&model->arc_names), "arc");
    if (world->warning_count > 0) {
        print_count("; ", world->warning_count, "warning");
    }
    printf("\n");
}

static ExitCode check(const Invocation *invocation)
{
    ExitCode code = EXIT_RAN;
    ARRAY_EACH (const char *const, path, &invocation->operands) {
        LoadedWorld world;
        if (input_load_world(*path, LOAD_FITTING_THREADS, &world)) {
            print_summary(*path, &world);
        } else {
            code = EXIT_BAD_INPUT;
        }
        load_free(&world);
    }
    return code;
}

const Subcommand cli_check = {
    .name = "check",
    .operands = "WORLD.json...",
    .summary = "Find the faults in world files",
    .details = "Each fault goes to stderr as 'file:line:column: /json/pointer: what is wrong'.\n"
               "A sound file gets one line on stdout. Warnings alone leave the exit code at 0.\n",
    .fewest_operands = 1,
    .most_operands = NONE,
    .run = check,
};
