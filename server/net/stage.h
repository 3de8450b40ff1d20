// One hosted world as its own thread has it, and what each request does to it.
#pragma once

#include "net/audience.h"
#include "net/desk/desk.h"
#include "net/job.h"
#include "net/presence.h"

// Calls are held until the desk's first handover has opened the stage.
struct Stage {
    Desk *desk;
    Bell bell;
    Handover *handover; // that waits for a tick to end
    bool has_faults;    // so that it never opens
    bool is_deleted;
    Past past;
    Playback playback;
    Audience audience;
    Presence presence;
    Writer scene;
    Calls held;  // until a handover or a tick has ended, or their client's allowance has grown back
    Calls steps; // `step` requests with ticks to go, served in turn
    Jobs jobs;
    ARRAY(Client *) booths; // those who are in the past
};

typedef enum {
    CALL_NEEDS_NOTHING, // it has been accepted or refused
    CALL_NEEDS_SIM,     // nothing has changed; run it again between ticks
    CALL_NEEDS_TICKS,
} CallNeed;

typedef struct {
    uint32_t thread_count;
    size_t history_bytes;
} StageOptions;

// The stage must stay at its address.
void stage_init(Stage *stage, Desk *desk, StageOptions options, Bell bell);
void stage_free(Stage *stage);

bool stage_is_open(const Stage *stage);
// Whether time passes by itself.
bool stage_is_running(const Stage *stage);
// Runs the call's op and finishes the call: now, or when it has what it needs.
void stage_perform(Stage *stage, Call *call);
// Goes on with the held calls, as far as they can now be performed.
void stage_perform_held(Stage *stage);
// Takes the simulation back, and goes on with the calls that were waiting.
void stage_end_tick(Stage *stage);
// The one that the client sees: the live one, or its own of the past.
Playback *stage_playback_of(Stage *stage, const Client *client);
Writer *stage_accept_with_status(const Stage *stage, const Playback *playback, Call *call);

// Tells everyone what the desk has done, and sends its replies.
void stage_take_news(Stage *stage);
// Between ticks: goes on with the revision that the desk has handed over, if it has.
void stage_follow_edits(Stage *stage);

// The ops.
CallNeed stage_join(Stage *stage, Call *call);
CallNeed stage_leave(Stage *stage, Call *call);
CallNeed stage_watch(Stage *stage, Call *call);
CallNeed stage_take_wants(Stage *stage, Call *call);
CallNeed stage_direct(Stage *stage, Call *call);
CallNeed stage_ask(Stage *stage, Call *call);
CallNeed stage_plan(Stage *stage, Call *call);
CallNeed stage_pause(Stage *stage, Call *call);
CallNeed stage_step(Stage *stage, Call *call);
CallNeed stage_speed(Stage *stage, Call *call);
CallNeed stage_reset(Stage *stage, Call *call);
CallNeed stage_status(Stage *stage, Call *call);
CallNeed stage_inspect(Stage *stage, Call *call);
CallNeed stage_cancel(Stage *stage, Call *call);
CallNeed stage_presence(Stage *stage, Call *call);
