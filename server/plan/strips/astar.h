// A* with the landmark-cut heuristic, for plans that are cheaper than the one in hand.
#pragma once

#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"

typedef struct AStar AStar;

// The task's goal must not hold at the start.
AStar *astar_create(const GroundTask *task, uint64_t bound, Meter *meter);
void astar_free(AStar *astar);
// `bound` must never rise. With SEARCH_FOUND it sets `plan` to one that costs less, and can go
// on. SEARCH_FINISHED proves that none does.
SearchStatus astar_step(AStar *astar, uint64_t bound, IdArray *plan);
