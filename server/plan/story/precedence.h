// The order that an author has given the steps of a storyline, by `after` and by beats.
#pragma once

#include "base/bitset.h"
#include "plan/story/storyline.h"

// A row for each place, of the places that are directly before it. The planner's steps are in none.
BitMatrix precedence_of(const StorySteps *steps, Arena *arena);
// Those under way go first, and the rest keep their order as far as their author's allows.
void precedence_sort(StorySteps *steps, Arena *scratch);
// Call when a storyline has its steps. Those of a new one are in the order of their names, and
// those of any other in the order that it last had.
void precedence_settle(Storyline *storyline, bool is_new);
