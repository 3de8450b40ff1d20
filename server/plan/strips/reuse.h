// Rebuilds what still holds of a former plan, working back from the goal. Each need is linked to
// the earliest step that still gives it, or to the start, and is left open if none does. So a step
// that nothing needs any more is never added.
#pragma once

#include "plan/strips/partial.h"

typedef ARRAY(Refinement) Refinements;

// `partial` is empty, and ends up as `refinements` make it. `former` has actions, in order.
void reuse_plan(Partial *partial, const IdArray *former, Refinements *refinements);
