// Failing with a few objects of each kind, or a few values of each number, proves little. So a
// search goes in rounds, each with more.
#pragma once

#include "plan/story/formulation.h"

STATE_BEGIN
typedef struct {
    uint32_t number;
    uint32_t is_lenient; // see Breadth
} SearchRound;
STATE_END

// It has hardly any values of numbers, so it settles quickly what does not turn on one.
#define SEARCH_ROUND_FIRST ((SearchRound){0, true})
// For a search that has only one.
#define SEARCH_ROUND_BRIEF ((SearchRound){1, false})

Breadth widening_breadth(SearchRound round);
// How much of the effort that is left it may take.
uint64_t widening_share(SearchRound round, Coverage coverage, uint64_t effort);
// Whether a plan of its formulation can be one for the world.
bool widening_is_strict(SearchRound round, Coverage coverage);
bool widening_proves_impossible(SearchRound round, Coverage coverage, const Solution *solution);
// Goes on from one that has settled nothing. False after the last.
bool widening_advance(SearchRound *round, Coverage coverage, const Solution *solution);
