// The work on one cast: grounding it, and then a search for any plan or for a cheaper one.
#pragma once

#include "plan/strips/astar.h"
#include "plan/strips/greedy.h"
#include "plan/strips/pairs.h"
#include "plan/strips/pop.h"
#include "plan/strips/trim.h"
#include "plan/terms.h"

#define NO_BOUND UINT64_MAX

typedef enum {
    ROUND_GOING,
    ROUND_FOUND,    // a plan within the bound; the round can go on with a lower one
    ROUND_POLISHED, // there is none within the bound
    // With these three there is no plan, and the draft's `reached` has all that might be attained.
    ROUND_UNREACHED, // even if nothing were undone
    ROUND_CLASHING,  // as some facts cannot be true together
    ROUND_EXHAUSTED,
    ROUND_STALLED,   // another cast might do better
    ROUND_TOO_LARGE, // to ground
    ROUND_GIVEN_UP,
} RoundEnd;

typedef struct {
    Method method;
    Meter *meter;
    uint32_t width;
    bool is_patient; // it stalls only for want of memory
    uint32_t ground_count;
    IdArray plan; // actions of the trimmed task

    Grounding grounding;
    Draft draft;
    Trimmed trimmed;
    Greedy *greedy;
    Pop *pop;
    Pairs pairs;
    AStar *astar;
    // In work.
    uint64_t began_at;
    uint64_t search_began_at;
    uint64_t pairs_at;
    uint64_t stalls_at;
    uint64_t greedy_work;
    bool is_solvable;
    bool is_exhausted;
} Round;

// The cast has the first `width` of each kind of entity. The round must stay at its address.
void round_start(Round *round, const Survey *survey, uint32_t width, Method method, Meter *meter);
void round_free(Round *round);
// `bound` is the cost of the plan in hand, or NO_BOUND.
RoundEnd round_step(Round *round, uint64_t bound);

static inline bool round_is_whole(const Round *round)
{
    return round->width >= round->grounding.survey->most_alike;
}
