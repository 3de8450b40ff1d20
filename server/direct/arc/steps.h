// The life of one step of a telling; for the arc director's own files.
#pragma once

#include "direct/arc/arcs.h"

static inline bool step_has_succeeded(const ToldStep *step)
{
    return step->status == STEP_DONE || step->status == STEP_SKIPPED ||
           step->status == STEP_DROPPED;
}

// Someone whom its author names has been deleted, so it waits for an edit.
static inline bool step_lacks_cast(const ToldStep *step)
{
    return step->next_try_tick == NONE;
}

// `why` may be NULL.
void step_set_status(Arcs *arcs, Telling *telling, ToldStep *step, StepStatus status,
                     const char *why);
// Proposes a step whose turn has come and that has no run, unless it has something to wait for.
// Returns the tick at which to call again, or NONE.
uint32_t step_propose(Arcs *arcs, Telling *telling, ToldStep *step);
// Takes back a step whose turn had come, so that it waits for it again.
void step_recall(Arcs *arcs, Telling *telling, ToldStep *step);
void step_hear(Arcs *arcs, Telling *telling, ToldStep *step, const News *news);
