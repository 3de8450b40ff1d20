// The two halves of `walkon plan`.
#pragma once

#include "cli/cli.h"
#include "plan/strips/solver.h"

// `most_effort` is 0 for the default.
ExitCode plan_pddl(const char *domain_path, const char *problem_path, Method method,
                   uint64_t most_effort);
