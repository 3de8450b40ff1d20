// Small random problems, and an exhaustive search of them that uses none of the planner's.
#pragma once

#include "base/random.h"
#include "plan/strips/problem.h"

// A bit for each atom.
typedef uint64_t World;

typedef struct {
    bool is_known; // false if there are too many states
    bool is_solvable;
    uint64_t cost;
    World ever_true;
    World ever_false;
} Truth;

// The problem is reset first. Its entities are often alike.
void puzzle_invent(Problem *problem, Random *random);
Truth puzzle_exhaust(const Problem *problem);

World puzzle_start(const Problem *problem);
// Returns false, and changes nothing, if the move cannot be made.
bool puzzle_make(const Problem *problem, const Move *move, World *world, uint64_t *cost);
// Whether the moves reach the goal. `cost` may be NULL.
bool puzzle_is_plan(const Problem *problem, const Moves *moves, uint64_t *cost);
// Whether any claim of the clause holds in some state. An argument that is NONE may be any entity.
bool puzzle_ever_meets(const Problem *problem, Truth truth, uint32_t clause, Move move);
