// What can be done for a storyline without a search.
#pragma once

#include "plan/story/storyline.h"

// A step, or the goal, whose condition will be false when it is needed.
typedef struct {
    uint32_t place; // in the steps; NONE for the goal
    const char *why;
} Lapse;

typedef ARRAY(Lapse) Lapses;

// Adds every lapse in order, going on past each as if its step had played. Fills in loose picks.
void fixes_check(Storyline *storyline, StorySteps *steps, Lapses *lapses);

// These change the steps only if they then work, and return whether they do.
// Only fills the roles that have no pick.
bool fixes_works(Storyline *storyline, StorySteps *steps);
// Takes over `changed`, and puts it in place of the steps.
bool fixes_adopt(Storyline *storyline, StorySteps *steps, StorySteps *changed);
// Drops the planner's steps that can no longer start.
bool fixes_drop_broken(Storyline *storyline, StorySteps *steps);
// Finds stand-ins for picks that no longer fit, each for the rest of the story.
bool fixes_recast(Storyline *storyline, StorySteps *steps);

// These take steps that work, and keep them so.
// Drops the planner's steps that the rest can do without.
void fixes_prune(Storyline *storyline, StorySteps *steps);
// Leaves authored steps to be cast when their turn comes, if no choice of the search's matters.
void fixes_loosen(Storyline *storyline, StorySteps *steps);
// Casts for good, once they are linked, the steps that start now and whose cast could matter later:
// as the nearest who leave the rest of the story sound. Returns whether there were any.
bool fixes_cast_due(Storyline *storyline, StorySteps *steps);
