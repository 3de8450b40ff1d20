// Best-first search over partial plans. It picks one flaw of the best plan, a threat or an open
// condition, and queues every way to mend it. A plan is ranked by its steps and the additive
// heuristic of those open conditions that none of its steps could give.
#pragma once

#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"

typedef struct Pop Pop;

// Without the action relation map, it looks through all actions for those that give a fact. If
// there are `former` actions it starts from what holds of them, and failing that from nothing.
Pop *pop_create(const GroundTask *task, bool has_map, const IdArray *former, Meter *meter);
void pop_free(Pop *pop);
// Sets `plan` with SEARCH_FOUND. SEARCH_FINISHED proves nothing, as steps are limited.
SearchStatus pop_step(Pop *pop, IdArray *plan);
