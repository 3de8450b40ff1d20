// Between a telling and the planner: what is left of the one, and what the other makes of it.
#pragma once

#include "direct/arc/arcs.h"

// Release it with storyline_free. It points into the telling, so it lasts until that changes.
Storyline rewrite_read(const Arcs *arcs, const Telling *telling);
// Adds, drops and recasts steps to match a storyline that works, and marks each with its change.
// Returns whether there was any. `boon` gets the first thing that made a step needless, if any did.
bool rewrite_write(Arcs *arcs, Telling *telling, const Storyline *storyline, Text *boon);
