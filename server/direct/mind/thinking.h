// Choosing, in two rounds: all weigh their rules, and then the best wishes have first pick of the
// actors.
#pragma once

#include "direct/mind/minds.h"

// At most once in a tick. An owner with no new wish goes on with what it has at once, and so keeps
// its partners.
void thinking_weigh(Minds *minds, Thought thought);
// A quick look at just the reflexes that need no stimulus.
bool thinking_has_reflex(Minds *minds, ObjectId owner);
void thinking_grant(Minds *minds);
