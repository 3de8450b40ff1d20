// Compressed states of a simulation, from which any later moment can be reached again.
#pragma once

#include "sim/sim.h"

#include <stdatomic.h>

// The state just before tick `tick + 1`, with the commands and edits that came for it. Once it is
// in a list it never changes, so any thread may hold one.
typedef struct {
    atomic_uint holders;
    uint32_t tick;
    // No simulating leads here from the keyframe before, since an edit lies between.
    bool is_vital;
    Text seam; // of a vital one: the trace of those commands and edits, as JSON Lines
    size_t state_size;
    size_t size;
    unsigned char bytes[];
} Keyframe;

typedef ARRAY(Keyframe *) Keyframes; // by tick

typedef struct {
    uint32_t index; // NONE if none can be spared
    double loss;
} Sparing;

Keyframe *keyframe_save(const Sim *sim);
void keyframe_restore(const Keyframe *keyframe, Sim *sim);
Keyframe *keyframe_hold(Keyframe *keyframe);
// Takes NULL too.
void keyframe_release(Keyframe *keyframe);

// How many there are from before `tick`.
uint32_t keyframes_count_before(const Keyframes *keyframes, uint32_t tick);
// Of one that has several holders, an equal share.
size_t keyframes_weigh(const Keyframes *keyframes);
// The one that would be missed least, when the time is `now_tick`.
Sparing keyframes_find_spare(const Keyframes *keyframes, uint64_t now_tick);
void keyframes_remove(Keyframes *keyframes, uint32_t index);
void keyframes_free(Keyframes *keyframes);
