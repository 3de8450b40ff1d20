// Objects ranked by a score: the lowest is the best, and of equals the first by id.
#pragma once

#include "base/array.h"
#include "model/value.h"

typedef struct {
    float score;
    ObjectId object;
} Candidate;

typedef ARRAY(Candidate) Candidates;

// For qsort.
int candidate_compare(const void *a, const void *b);
// Keeps a list at the `most` lowest scores that it has been offered, in order.
void candidates_keep_best(Candidates *best, Candidate candidate, uint32_t most);
// Makes a heap of those from `base` on, which leaves the ones below to an outer search.
void candidates_make_heap(Candidates *candidates, uint32_t base);
ObjectId candidates_pop_best(Candidates *candidates, uint32_t base);
