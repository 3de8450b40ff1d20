#include "cli/plan.h"

#include "format/json/hint.h"

#define LIMIT_BUDGET 1e15

static bool read_method(const Invocation *invocation, Method *method)
{
    const char *name = cli_flag(invocation, "--planner");
    if (!name) {
        return true;
    }
    uint64_t work = 0;
    Hint hint = hint_start(name, &work);
    for (*method = 0; *method < METHOD_COUNT; ++*method) {
        if (strcmp(name, method_names[*method]) == 0) {
            return true;
        }
        hint_offer(&hint, method_names[*method]);
    }
    Text advice = {0};
    hint_describe(&hint, &advice);
    cli_misuse(invocation->subcommand, "unknown planner '%s'%s", name, text_string(&advice));
    ARRAY_FREE(&advice);
    return false;
}

static ExitCode plan(const Invocation *invocation)
{
    Method method = METHOD_FORWARD;
    double budget = 0;
    if (!read_method(invocation, &method) ||
        !cli_whole(invocation, "--budget", 1, LIMIT_BUDGET, &budget)) {
        return EXIT_BAD_USAGE;
    }
    if (!cli_flag(invocation, "--pddl") || invocation->operands.count != 2) {
        return cli_misuse(invocation->subcommand, "expected --pddl DOMAIN PROBLEM");
    }
    return plan_pddl(invocation->operands.items[0], invocation->operands.items[1], method,
                     (uint64_t)budget);
}

const Subcommand cli_plan = {
    .name = "plan",
    .operands = "--pddl DOMAIN PROBLEM",
    .summary = "Find a plan",
    .details =
        "Prints one '(action argument ...)' a line. Other lines start with ';'.\n"
        "The exit code is 3 if there is proved to be no plan, and 4 if the budget ran out.\n",
    .fewest_operands = 1,
    .most_operands = 2,
    .flags =
        {
            {"--pddl", NULL, "Read a domain and a problem in PDDL."},
            {"--planner", "NAME", "forward (the default, and the fastest), pop, apop or dpop."},
            {"--budget", "N", "Give up after N units of effort, of about a microsecond."},
        },
    .run = plan,
};
