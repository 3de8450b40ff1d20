// A* with the landmark-cut heuristic, for plans that are cheaper than the one in hand.
#pragma once

#include "plan/strips/meter.h"
#include "plan/strips/task.h"

typedef struct Cheapest Cheapest;

// The task's goal must not hold at the start.
Cheapest *cheapest_create(const Task *task, uint64_t bound, Meter *meter);
void cheapest_free(Cheapest *cheapest);
// `bound` must never rise. With PROGRESS_FOUND it sets `plan` to one that costs less, and can go
// on. PROGRESS_FINISHED proves that none does.
Progress cheapest_step(Cheapest *cheapest, uint64_t bound, IdArray *plan);
