// One hosted world as its own thread has it, and the order in which it performs calls.
#pragma once

#include "net/audience/audience.h"
#include "net/desk/desk.h"
#include "net/stage/job.h"
#include "net/stage/presence.h"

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
// Between ticks: goes back to the first tick, on a new branch.
void stage_start_over(Stage *stage, uint64_t seed);
// The one that the client sees: the live one, or its own of the past.
Playback *stage_playback_of(Stage *stage, const Client *client);
Writer *stage_accept_with_status(const Stage *stage, const Playback *playback, Call *call);

// Tells everyone what the desk has done, and sends its replies.
void stage_take_news(Stage *stage);
// Between ticks: goes on with the revision that the desk has handed over, if it has.
void stage_follow_edits(Stage *stage);
