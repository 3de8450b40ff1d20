// The Group Coordinator's choice: which activity a crowd should start next, so that its running
// events keep to the wanted shares.
#pragma once

#include "model/model.h"

STATE_BEGIN
// How one activity of one crowd stands.
typedef struct {
    uint32_t running;
    uint32_t is_spent; // it cannot be cast from the members at hand
    // An event that ends leaves its place empty until the crowd next casts, and short events do so
    // more often. These two are fading sums, from which the weight makes up for it.
    float filled_ticks;
    float empty_ticks;
    float weight; // how many should run just after a casting, relative to the others
} Tally;
STATE_END

typedef struct {
    Tally *items;
    uint32_t count;
} Tallies;

// Call before a casting.
void mix_weigh(Tallies tallies, const Mix *mix);
// Returns an activity that is wanted and not spent, or NONE.
uint32_t mix_choose(Tallies tallies, double threshold, Random *random);
// Call after a casting.
void mix_note_casting(Tallies tallies, uint32_t every_ticks);
