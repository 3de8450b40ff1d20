#include "cli/plan.h"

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
    cli_misuse_unknown(invocation->subcommand, "planner", name, &hint);
    return false;
}

static ExitCode plan(const Invocation *invocation)
{
    Method method = METHOD_COUNT;
    double budget = 0;
    if (!read_method(invocation, &method) ||
        !cli_whole(invocation, "--budget", 1, LIMIT_BUDGET, &budget)) {
        return EXIT_BAD_USAGE;
    }
    const char *const *operands = invocation->operands.items;
    const char *arc = cli_flag(invocation, "--arc");
    bool is_pddl = cli_flag(invocation, "--pddl");
    if (arc && !is_pddl && invocation->operands.count == 1) {
        return plan_arc(operands[0], arc, method, (uint64_t)budget);
    }
    if (!arc && is_pddl && invocation->operands.count == 2) {
        return plan_pddl(operands[0], operands[1], method == METHOD_COUNT ? METHOD_FORWARD : method,
                         (uint64_t)budget);
    }
    return cli_misuse(invocation->subcommand,
                      "expected WORLD.json --arc NAME, or --pddl DOMAIN PROBLEM");
}

const Subcommand cli_plan = {
    .name = "plan",
    .operands = "WORLD.json | DOMAIN PROBLEM",
    .summary = "Complete an arc, or solve a problem in PDDL",
    .details =
        "With --arc, prints the arc as JSON, with its open roles cast and the steps that it\n"
        "lacks, each with a reason. What would fail as it is written goes to stderr.\n"
        "With --pddl, prints one '(action argument ...)' a line. Other lines start with ';'.\n"
        "\n"
        "The exit code is 3 if there is proved to be no plan, and 4 if the budget ran out.\n",
    .fewest_operands = 1,
    .most_operands = 2,
    .flags =
        {
            {"--arc", "NAME", "Complete this arc of the world."},
            {"--pddl", NULL, "Read a domain and a problem in PDDL."},
            {"--planner", "NAME", "forward (the default, and the fastest), pop, apop or dpop."},
            {"--budget", "N", "Give up after N units of effort, of about a microsecond."},
        },
    .run = plan,
};
