// Given moves in a row: which are needless, and which must wait for which.
// Nothing is grounded but the moves themselves, so this is quick in any problem.
#pragma once

#include "plan/strips/problem.h"

// A move, or the start, makes a claim true for a later move or the goal.
typedef struct {
    uint32_t from; // or NONE, for the start
    uint32_t to;   // or the number of moves, for the goal
    uint32_t claim;
} CausalLink;

typedef struct {
    uint32_t earlier;
    uint32_t later;
} Precedence;

typedef struct {
    // One for each clause of each precondition and of the goal, but none for equality.
    ARRAY(CausalLink) links;
    // Every order of the moves that keeps to these works. None follows from the others.
    ARRAY(Precedence) precedences;
} PartialOrder;

// The moves must work. Clears `is_kept`, which has an entry for each move, for as many as the rest
// can do without, and sets it for the others.
void sequence_prune(const Problem *problem, const Moves *moves, bool *is_kept);
// The moves must work. Each link comes from the earliest move that can give it, or the start.
PartialOrder sequence_loosen(const Problem *problem, const Moves *moves);
void partial_order_free(PartialOrder *order);
