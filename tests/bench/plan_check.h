// Hands plans to plan_check.mjs, which shares no code with the planner.
#pragma once

#include "plan/story/storyline.h"

#include <stdio.h>

// Starts that script, or pddl_check.mjs. The first one's argument is an example world.
FILE *plan_check_open(const char *script, const char *argument);
// The storyline has been linked.
void plan_check_send(FILE *validator, Storyline *storyline, const char *arc);
// Waits for its verdict, which it prints. Returns whether every plan was valid.
bool plan_check_close(FILE *validator);
