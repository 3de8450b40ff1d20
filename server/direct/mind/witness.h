// Who perceives deeds and gestures, and what they make of them.
#pragma once

#include "schedule/scheduler.h"

typedef struct {
    ObjectId witness;
    ObjectId other;   // the doer, or what the gesture was done to; NONE for a line
    EventId event;    // or NONE
    uint32_t gesture; // or NONE
    Vec2 point;
} Stimulus;

typedef ARRAY(Stimulus) Stimuli;

enum {
    // While many deeds go on at once, each looks for new witnesses only this often.
    WITNESS_LONGEST_SCAN_TICKS = 10
};

// Changes memories, and lists what is new to each witness, in the order of the witnesses.
void witness_look(const Scheduler *scheduler, Stimuli *stimuli);
