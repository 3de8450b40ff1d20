// Turns the one order of a storyline into a partial one: a step waits only for those that give it
// what it needs, or whose own needs it would spoil.
#pragma once

#include "plan/story/storyline.h"

// The steps must work. Gives each its `waits`, beyond what its author's order already says. Gives
// the planner's steps a reason, and the beat of the first step that they serve.
void links_draw(Storyline *storyline);
