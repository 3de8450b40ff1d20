// A search knows nothing of places, so it may seat two people far apart for a talk that needs them
// `near`. This exchanges the fixed things that it picked for others that stand together.
#pragma once

#include "plan/story/storyline.h"

// The steps must work, and still do afterwards.
void seating_arrange(Storyline *storyline, StorySteps *steps);
