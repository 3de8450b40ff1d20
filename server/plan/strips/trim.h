// Cuts a draft down to the task that is searched. It leaves out what cannot be reached, what cannot
// change, what cannot serve the goal, and all but one of any actions that do the same.
#pragma once

#include "plan/strips/draft.h"

typedef struct {
    GroundTask task;
    IdArray origins; // by fact: the draft's
    IdArray former;  // the actions for those of the former moves that are left, in order
} Trimmed;

// The draft must reach its goal. Actions with earlier entities come first.
void trim_draft(Trimmed *trimmed, const Draft *draft, const Grounding *grounding,
                const Moves *former);
void trim_free(Trimmed *trimmed);
