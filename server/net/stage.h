// One hosted world as its own thread has it, and what each request does to it.
#pragma once

#include "net/audience.h"

typedef struct {
    Playback playback;
    Audience audience;
    Calls steps;     // `step` requests with ticks to go, served in turn
    bool owes_frame; // at once, whatever the pace
} Stage;

void stage_free(Stage *stage);

// Whether time passes by itself.
bool stage_is_running(const Stage *stage);
// Runs the call's op and finishes the call, now or when its ticks have passed.
void stage_perform(Stage *stage, Call *call);
// Counts a tick that has just run toward the first waiting step.
void stage_count_step(Stage *stage);

// The ops.
void stage_join(Stage *stage, Call *call);
void stage_leave(Stage *stage, Call *call);
void stage_direct(Stage *stage, Call *call);
void stage_pause(Stage *stage, Call *call);
void stage_step(Stage *stage, Call *call);
void stage_speed(Stage *stage, Call *call);
void stage_reset(Stage *stage, Call *call);
void stage_status(Stage *stage, Call *call);
void stage_inspect(Stage *stage, Call *call);
