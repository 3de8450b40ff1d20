// A simulation that lives through a branch again. It belongs to one thread at a time.
#pragma once

#include "net/past/branch.h"

// All zeroes is nowhere yet.
typedef struct {
    Sim *sim;
    Chapter *chapter; // that `sim` is of
    uint32_t epoch;
    // If the last step crossed an edit: the trace that comes before the simulation's own, as JSON
    // Lines. Else NULL. It belongs to the branch.
    const char *seam;
} Replay;

// Goes as near to the moment `tick` as it can at once. The steps from there may be many.
void replay_set_out(Replay *replay, const Branch *branch, uint32_t tick);
// Goes on to the branch's next moment. It adds to the trace, unless it crosses an edit: then `sim`
// and `chapter` are others.
void replay_step(Replay *replay, const Branch *branch);
void replay_free(Replay *replay);

// Compiles the cue for the simulation's model, and gives it. Else `why` gets the reason.
bool replay_give_cue(Sim *sim, Cue cue, Text *why);
