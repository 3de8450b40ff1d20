// The life of a pursuit: begun, led from errand to errand, interrupted, and over.
#pragma once

#include "direct/mind/deliberation.h"

PursuitId pursuit_begin(Minds *minds, const Deliberation *deliberation, const Choice *choice);
// Ends it if its tree is over, its `while` is false or its patience has run out, and forgets it
// once it has cleaned up. Returns false if it is gone.
bool pursuit_review(Minds *minds, PursuitId id);
void pursuit_give_up(Minds *minds, PursuitId id, const char *why);

// Starts the next `after` that it owes, at this level or its own. With `is_leaving` it owes them
// all. Returns true if its owner must wait for one.
bool pursuit_clean_up(Minds *minds, PursuitId id, Level level, bool is_leaving);
// Starts its next preparation or event.
void pursuit_advance(Minds *minds, PursuitId id);
void pursuit_hear(Minds *minds, const News *news);

static inline bool pursuit_is_cleaning(const Pursuit *pursuit)
{
    return pursuit->run != NONE && errand_phase(pursuit->errand) == PHASE_AFTER;
}
