// Searches for a plan, a slice at a time. Effort is counted and not timed, and the outcome does not
// depend on how it is sliced, so a search can be replayed from its problem and its effort so far.
#pragma once

#include "plan/strips/problem.h"
#include "plan/terms.h"

// A unit of effort is a node's worth of work on a small problem, and takes about a microsecond. A
// node of a larger problem counts for more, and so does grounding.
typedef struct {
    Method method;
    uint64_t most_effort;
    // Spent, within that, on looking for the cheapest plan once there is any.
    uint64_t polish_effort;
} Budget;

// A clause that cannot be made true, named by its first claim.
typedef struct {
    Move move; // whose precondition it is; its schema is NONE for the goal
    uint32_t claim;
} Hindrance;

typedef struct {
    Answer answer;
    uint64_t effort;
    uint32_t ground_count; // of the actions that the last search had

    Moves moves; // in an order in which they can be made; none is needless
    uint64_t cost;
    bool is_cheapest; // proved

    // From a clause of the goal down to one that nothing brings about: each later one keeps the
    // most promising move from meeting the one before. An argument that does not matter may be
    // NONE. Empty if each clause of the goal can be met, but not all at once.
    ARRAY(Hindrance) obstacles;
    // It is impossible even if nothing were ever undone, and so stays impossible with any number
    // of further entities, if each is like LIMIT_SCHEMA_PARAMETERS others or like as many as any
    // schema has parameters.
    bool is_out_of_reach;
} Solution;

typedef struct Solver Solver;

// The problem must stay as it is until the solver is freed. Does none of the work.
Solver *solver_create(const Problem *problem, Budget budget);
void solver_free(Solver *solver);
// Works until there is an answer, or the effort in all has reached `until_effort`.
const Solution *solver_run(Solver *solver, uint64_t until_effort);
