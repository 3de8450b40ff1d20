// One client's private view of the past: a simulation of its own, on a thread of its own, with that
// client as its whole audience. All of this is for the world's thread.
#pragma once

#include "net/audience/audience.h"
#include "net/host/bell.h"
#include "net/host/ticker.h"
#include "net/past/replay.h"

struct Booth {
    Playback playback; // which is ticking while the booth is on its way
    Audience audience;
    Chapter *shown; // the playback's
    bool lacks_scene;
    uint64_t due_ns;
    double owed_ticks;

    Bell bell;
    Ticker ticker;
    // The ticker's, from its start until it has arrived.
    Replay replay;
    Branch *route;
    bool is_jump;
    atomic_bool has_arrived;
};

// Takes the client out of the live audience's sight. NULL if no thread can be started.
Booth *booth_open(Client *client, Audience *live, Chapter *live_chapter, Bell bell);
// Puts the client back.
void booth_close(Booth *booth, Audience *live, const Playback *live_playback);

// For a booth that is not on its way.
bool booth_is_at(const Booth *booth, const Branch *branch, uint32_t tick);
void booth_jump(Booth *booth, const Branch *branch, uint32_t tick);
void booth_play(Booth *booth, bool is_playing, double speed);
// Gives its simulation to the caller, and is then fit only to be closed.
Sim *booth_take_sim(Booth *booth);

// Takes the simulation back, if the ticker has arrived.
void booth_collect(Booth *booth);
// Sends the client what it lacks, and plays on if that is due.
void booth_give_out(Booth *booth, const Past *past, uint32_t viewer_count);
// When it next has something to give out by itself; or MAILBOX_NEVER.
uint64_t booth_alarm_ns(const Booth *booth);
