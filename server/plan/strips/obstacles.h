// Explains why a goal is impossible, by working back from it through the schemas.
#pragma once

#include "plan/strips/draft.h"
#include "plan/strips/solver.h"

enum {
    LIMIT_OBSTACLES = 32
};

// `attainable` is a set of the draft's facts outside which none can ever be true.
void obstacles_find(const Grounding *grounding, const uint64_t *attainable, Solution *solution);
