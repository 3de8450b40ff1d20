// Keeps each arc's plan sound while it plays: when to look at it, how much effort a tick may take,
// and telling clients what changed.
#pragma once

#include "direct/arc/arcs.h"
#include "model/mapping.h"

// Call before steps are proposed.
void plans_review(Arcs *arcs);
// Whether the planner has yet to see, or to answer, something that has happened.
bool plans_are_pending(const Arcs *arcs, const Telling *telling);
// Whether no step may start, because the plan is broken and the search for another goes on.
bool plans_hold_up(const Telling *telling);
// Adds to the cause of a blockage why no plan mends it. `step` is NULL for the goal.
void plans_explain(const Telling *telling, const ToldStep *step, Text *why);

// For an edit of the world. The planner's steps that it upsets are forgotten, and planned again.
bool plans_keep_step(const ToldStep *step, const Mapping *mapping);
// On the old model, when the runs of such steps have ended.
void plans_make_way(Arcs *arcs, Telling *telling, const Mapping *mapping);
// While the steps still have their old events.
void plans_carry_over(Telling *telling, const Mapping *mapping);
