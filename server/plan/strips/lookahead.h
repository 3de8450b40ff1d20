// Carries out as much of a relaxed plan as really works. In a large and easy problem this saves
// most of the estimates, at some cost in the length of the plan.
#pragma once

#include "plan/strips/relaxed.h"
#include "plan/strips/states.h"

// `from` is the current state, and the one last estimated. Returns the state at which it stops,
// which is then the current one. It uses up the plan's demands.
uint32_t lookahead_follow(Relaxed *relaxed, States *states, uint32_t from);
