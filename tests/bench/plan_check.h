// Hands plans to plan_check.mjs, which shares no code with the planner.
#pragma once

#include "validator.h"

#include "plan/story/storyline.h"

// The validator was opened on the storyline's world, and the storyline has been linked.
void plan_check_send(FILE *validator, Storyline *storyline, const char *arc);
