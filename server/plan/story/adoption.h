// Takes a solver's moves into a storyline.
#pragma once

#include "plan/story/formulation.h"

// Returns false, and changes nothing, unless the moves work in the world as it is now. A move that
// is like one of the planner's old steps takes its place, so that it goes on if it is playing.
bool adoption_take(Storyline *storyline, const Formulation *formulation, const Moves *moves);
// Names the new steps, and makes firm the picks that other steps depend on.
void adoption_finish(Storyline *storyline);
