// Given moves in a row: which are needless, and which must wait for which.
// Nothing is grounded but the moves themselves, so this is quick in any problem.
#pragma once

#include "plan/strips/problem.h"

typedef struct {
    uint32_t earlier;
    uint32_t later;
} Precedence;

typedef ARRAY(Precedence) Precedences;

// The moves must work. Clears `is_kept`, which has an entry for each move, for as many as the rest
// can do without, and sets it for the others.
void sequence_prune(const Problem *problem, const Moves *moves, bool *is_kept);
// The moves must work, and so does every order of them that keeps to the result. No precedence
// follows from the others, and they come in the order of `later`.
Precedences sequence_loosen(const Problem *problem, const Moves *moves);
