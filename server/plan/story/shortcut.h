// A change can open a cheaper way without breaking the old one, as when a player hands over a key.
#pragma once

#include "plan/story/formulation.h"

// The steps must work. Replaces them if a brief search finds some that cost less.
bool shortcut_take(Storyline *storyline, Breadth breadth, Budget budget);
