// Says why a storyline cannot be completed.
#pragma once

#include "plan/story/formulation.h"

// Returns the id of the step that is held up, STEP_OF_GOAL, or NONE if the solver blames nothing.
// `why` gets the condition that it needs, and the one behind that which nothing brings about.
uint32_t impasse_explain(const Storyline *storyline, const Formulation *formulation,
                         const Solution *solution, Text *why);
// Whether what nothing brings about is a circumstance.
bool impasse_is_circumstance(const Storyline *storyline, const Formulation *formulation,
                             const Solution *solution);
