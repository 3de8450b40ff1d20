// A first task, with an action for every move of a grounding and a fact for every literal. Its
// actions list no deletes: adding a literal deletes its opposite.
#pragma once

#include "plan/strips/ground_task.h"
#include "plan/strips/grounding.h"

typedef struct {
    GroundTask task;
    uint32_t first_clause; // the fact after the last literal
    // What could be had if nothing were ever undone.
    uint64_t *reached;
    uint32_t *unmet_counts; // by action: how many of its needs could not
} Draft;

void draft_make(Draft *draft, const Grounding *grounding);
void draft_free(Draft *draft);

static inline uint32_t draft_literal(uint32_t atom, bool is_negated)
{
    return FACT_FIRST_LITERAL + 2 * atom + is_negated;
}

static inline uint32_t draft_opposite(uint32_t literal)
{
    return literal ^ 1;
}
