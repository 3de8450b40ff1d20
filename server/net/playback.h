// A hosted world's simulation, and the controls that all of its viewers share.
#pragma once

#include "format/document.h"
#include "format/report/report.h"
#include "net/load.h"

typedef struct {
    const char *name;
    Document document; // the world file
    uint32_t thread_count;
    // Only the world's room uses this, and has it loaded at the first join if it is empty.
    LoadedWorld loaded;
} HostedWorld;

typedef struct {
    uint32_t epoch; // grows at each reset
    uint32_t tick;
} Moment;

typedef struct {
    HostedWorld *world;
    const Model *model;
    Sim *sim; // see playback_sim
    bool is_ticking;
    // A tick that is under way counts already, so a pause can say at once where it stops.
    Moment moment;
    double clock_s;
    uint64_t seed;
    double speed;
    bool is_paused;
    bool has_played;  // whether an arc or a command has run in this epoch
    uint32_t version; // grows whenever the status changes by more than time passing
} Playback;

// The world must be loaded, and sound.
void playback_open(Playback *playback, HostedWorld *world);
void playback_free(Playback *playback);

// Lends out the simulation for one tick.
Sim *playback_begin_tick(Playback *playback);
void playback_end_tick(Playback *playback);
// Between ticks.
void playback_reset(Playback *playback, uint64_t seed);

void playback_pause(Playback *playback, bool is_paused);
void playback_set_speed(Playback *playback, double speed);
void playback_note_played(Playback *playback);

// Adds the members of the protocol's `status` to an open object.
void playback_write_status(const Playback *playback, uint32_t viewer_count, Writer *out);

static inline Sim *playback_sim(const Playback *playback)
{
    assert(!playback->is_ticking);
    return playback->sim;
}

static inline bool moment_is_same(Moment a, Moment b)
{
    return a.epoch == b.epoch && a.tick == b.tick;
}
