// Hands plans to plan_check.mjs, which shares no code with the planner.
#pragma once

#include "plan/story/storyline.h"

#include <stdio.h>

// Starts the validator on one of the example worlds.
FILE *plan_check_open(const char *world);
// The storyline has been linked.
void plan_check_send(FILE *validator, Storyline *storyline, const char *arc);
// Waits for its verdict, which it prints. Returns whether every plan was valid.
bool plan_check_close(FILE *validator);
