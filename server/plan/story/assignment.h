// To a search, anyone who can open a door will do as well as anyone else. This gives a job that
// leaves its actor as they were to the principal whom it serves, or else to whoever is nearest and
// has nothing else to do.
#pragma once

#include "plan/story/storyline.h"

// The steps must work, and still do afterwards. Only those that have just been added change.
void assignment_improve(Storyline *storyline, StorySteps *steps);
