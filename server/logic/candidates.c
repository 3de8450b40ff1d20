#include "logic/candidates.h"

static bool is_better(Candidate a, Candidate b)
{
    return a.score < b.score || (a.score == b.score && a.object < b.object);
}

int candidate_compare(const void *a, const void *b)
{
    const Candidate *left = a;
    const Candidate *right = b;
    return is_better(*right, *left) - is_better(*left, *right);
}

void candidates_keep_best(Candidates *best, Candidate candidate, uint32_t most)
{
    if (best->count < most) {
        ARRAY_PUSH(best, candidate);
    } else if (candidate.score >= best->items[most - 1].score) {
        return;
    }
    uint32_t at = best->count - 1;
    for (; at > 0 && candidate.score < best->items[at - 1].score; at--) {
        best->items[at] = best->items[at - 1];
    }
    best->items[at] = candidate;
}

static void sift_down(Candidate *heap, uint32_t count, uint32_t at)
{
    Candidate sinking = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && is_better(heap[child + 1], heap[child]);
        if (!is_better(heap[child], sinking)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = sinking;
}

void candidates_make_heap(Candidates *candidates, uint32_t base)
{
    for (uint32_t at = (candidates->count - base) / 2; at-- > 0;) {
        sift_down(candidates->items + base, candidates->count - base, at);
    }
}

ObjectId candidates_pop_best(Candidates *candidates, uint32_t base)
{
    ObjectId best = candidates->items[base].object;
    ARRAY_SWAP_REMOVE(candidates, base);
    sift_down(candidates->items + base, candidates->count - base, 0);
    return best;
}
