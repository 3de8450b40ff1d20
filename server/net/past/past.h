// The branches of one world's past, within a budget of memory. The newest is the live one, which is
// told of all that its simulation is given and does.
#pragma once

#include "format/report/writer.h"
#include "net/past/branch.h"

// Set `budget_bytes`, and zero the rest.
typedef struct {
    size_t budget_bytes;
    ARRAY(Branch *) branches; // oldest first
    bool has_new_chapter;     // which no tick has run in
    Writer seam;              // the trace since the last tick
} Past;

// Takes over the branch, which is live from now on.
void past_add(Past *past, Branch *branch, uint32_t epoch);
// Gives up the live branch to the caller.
Branch *past_take_live(Past *past);
void past_free(Past *past);

Branch *past_live(const Past *past);
// NULL if there is none, or no longer.
Branch *past_find(const Past *past, uint32_t epoch);
size_t past_weigh(const Past *past);
// Of a larger state it keeps no keyframes, and so no past.
size_t past_largest_state_bytes(const Past *past);

// Between ticks. The first is for an accepted command; the second takes over the chapter.
void past_note_cue(Past *past, Cue cue);
void past_note_chapter(Past *past, Chapter *chapter);
// Whenever the trace is about to be cleared, and so at least once between any two ticks.
void past_note_trace(Past *past, Sim *sim);
// Around each tick. If the first says so, the second takes over a keyframe from just before it.
bool past_begin_tick(Past *past, const Sim *sim);
void past_end_tick(Past *past, Keyframe *keyframe);
