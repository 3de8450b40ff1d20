// An arc completed on paper, for its author to accept. The simulation is only looked at.
#pragma once

#include "plan/terms.h"
#include "sim/view.h"

typedef struct Completion Completion;

typedef struct {
    const char *step; // or NULL, for the goal
    const char *why;
} FlawView;

typedef struct {
    const char *name;
    EventId event;
    uint32_t beat;    // or NONE
    const Part *cast; // the roles that the author left open, or gave a `?name`
    uint32_t cast_count;
    const char *const *waits; // the steps that it comes after, beyond the author's order
    uint32_t wait_count;
    const char *reason; // NULL for an authored step
} CompletedStep;

typedef struct {
    Answer answer;
    // What fails if the arc is played as it is written.
    const FlawView *flaws;
    uint32_t flaw_count;
    // With a plan: all steps, in an order in which they can play.
    const CompletedStep *steps;
    uint32_t step_count;
    double cost;         // of those that were added
    const Delay *delays; // of the pinned steps that cannot start on time
    uint32_t delay_count;
    // Without one: where the story is held up, and the condition that nothing brings about.
    FlawView impasse;
} CompletionView;

// The simulation and the arc must outlast it. The world may go on between calls.
Completion *view_begin_completion(const Sim *sim, const Arc *arc, uint64_t most_effort);
// Works for about `effort`, between ticks. Returns the answer once there is one, else NULL.
const CompletionView *view_continue_completion(Completion *completion, uint64_t effort);
// Accepts NULL. The simulation may be gone.
void view_end_completion(Completion *completion);
