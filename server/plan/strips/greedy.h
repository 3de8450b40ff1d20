// Greedy best-first search with the FF heuristic. A state is estimated only when it is reached, so
// its successors wait under its own estimate. It visits each state once, and drops none but dead
// ends, so running out of them proves that there is no plan.
#pragma once

#include "plan/strips/ground_task.h"

#include "plan/strips/meter.h"

typedef struct Greedy Greedy;

Greedy *greedy_create(const GroundTask *task, Meter *meter);
void greedy_free(Greedy *greedy);
// Sets `plan` with SEARCH_FOUND.
SearchStatus greedy_step(Greedy *greedy, IdArray *plan);
// After SEARCH_FINISHED: a set of facts outside which none can ever be true.
const uint64_t *greedy_attainable(const Greedy *greedy);
