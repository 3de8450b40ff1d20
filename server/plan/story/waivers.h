// What the planner has given up on, so that it can plan the rest of a story.
#pragma once

#include "plan/story/storyline.h"

typedef enum {
    EXCUSE_IMPOSSIBLE,
    EXCUSE_OUT_OF_BUDGET,
    EXCUSE_UNASKED, // its author lets it fail, or end with another
} Excuse;

STATE_BEGIN
typedef struct {
    uint32_t step;   // its id, or STEP_OF_GOAL
    uint32_t excuse; // Excuse
    char why[STORY_WHY_BYTES];
} Waiver;
STATE_END

typedef ARRAY(Waiver) Waivers;

// Adds one, and applies them all.
void waivers_add(Waivers *waivers, Storyline *storyline, uint32_t id, Excuse excuse,
                 const char *why);
// Marks the steps that they concern, and forgets those whose steps have started.
void waivers_apply(Waivers *waivers, Storyline *storyline);
const Waiver *waivers_find(const Waivers *waivers, uint32_t step);
// The first that keeps the story from its end, or NULL.
const Waiver *waivers_impasse(const Waivers *waivers);
