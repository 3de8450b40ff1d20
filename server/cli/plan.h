// The two halves of `walkon plan`.
#pragma once

#include "cli/cli.h"
#include "plan/terms.h"

// `most_effort` is 0 for the default.
ExitCode plan_pddl(const char *domain_path, const char *problem_path, Method method,
                   uint64_t most_effort);
// With METHOD_COUNT, the arc's own planner is used.
ExitCode plan_arc(const char *path, const char *name, Method method, uint64_t most_effort);
