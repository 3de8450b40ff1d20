#include "plan/strips/lookahead.h"

// Returns a place in `left`, or NONE.
static uint32_t pick_next(const Relaxed *relaxed, const IdArray *left, const uint64_t *state)
{
    uint32_t picked = NONE;
    uint32_t least = NONE;
    for (uint32_t i = 0; i < left->count && least > RELAXED_HARMLESS; i++) {
        relaxed->meter->work += 3;
        if (ground_task_is_possible(relaxed->task, left->items[i], state)) {
            uint32_t rank = relaxed_rank(relaxed, left->items[i]);
            picked = rank < least ? i : picked;
            least = min_u32(least, rank);
        }
    }
    return picked;
}

uint32_t lookahead_follow(Relaxed *relaxed, States *states, uint32_t from)
{
    const GroundTask *task = relaxed->task;
    IdArray left = {0};
    ARRAY_EACH (const uint32_t, action, &relaxed->plan) {
        if (*action < task->first_axiom) {
            ARRAY_PUSH(&left, *action);
        }
    }
    uint32_t state = from;
    while (left.count && !bitset_has(states->current, FACT_GOAL)) {
        uint32_t place = pick_next(relaxed, &left, states->current);
        if (place == NONE) {
            break;
        }
        uint32_t action = left.items[place];
        ARRAY_SWAP_REMOVE(&left, place);
        IDS_EACH (fact, ground_task_needs(task, action)) {
            relaxed->demands[*fact].count--;
        }
        state = states_reach(states, (Transition){state, action});
    }
    ARRAY_FREE(&left);
    return state;
}
