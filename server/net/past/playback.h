// A hosted world's simulation, and the controls that all of its viewers share.
#pragma once

#include "format/report/report.h"
#include "net/desk/handover.h"
#include "net/past/past.h"
#include "net/past/replay.h"

typedef struct {
    uint32_t epoch; // grows with each branch, and so at each reset
    uint32_t tick;
} Moment;

// Set `name`, `thread_count` and `past`, and zero the rest.
typedef struct {
    const char *name;
    uint32_t thread_count;
    Past *past;        // NULL for a playback that shows the past
    json_t *renamings; // all that the world has had
    uint64_t rev;      // that is being simulated
    Edition *edition;
    const Model *model; // the edition's
    Workers *workers;
    Sim *sim; // see playback_sim
    bool is_ticking;
    bool wants_keyframe;
    Keyframe *keyframe;
    // A tick that is under way counts already, so a pause can say at once where it stops.
    Moment moment;
    double clock_s;
    uint64_t seed;
    double speed;
    bool is_paused;
    bool has_played;  // whether an arc or a command has run in this epoch
    uint32_t version; // grows whenever the status changes by more than time passing
} Playback;

// Between ticks. Carries the simulation over into the handover's, and leaves the trace of what that
// has stopped in its own.
void playback_carry_over(Playback *playback, Handover *handover);
// Then, or to begin with: trades simulations and editions with the handover.
void playback_swap(Playback *playback, Handover *handover);
void playback_free(Playback *playback);

// Between these two, any one thread runs the tick.
void playback_begin_tick(Playback *playback);
void playback_run_tick(Playback *playback);
void playback_end_tick(Playback *playback);

// The next five are for between ticks. This is sim_command, for a command compiled from `request`.
Verdict playback_command(Playback *playback, const Command *command, const char *request,
                         uint32_t *ticket, Text *why);
// Lets go of all that the player possesses or grasps.
void playback_release(Playback *playback, uint32_t player);
void playback_clear_trace(const Playback *playback);
void playback_reset(Playback *playback, uint64_t seed);
// Takes over a branch and the simulation at its end, and goes on with them in the present edition.
void playback_go_on(Playback *playback, Branch *branch, Sim *sim);

// Of the present edition.
Chapter *playback_chapter(const Playback *playback);
// For a playback of the past, which only borrows the replay's simulation.
void playback_show(Playback *playback, const Replay *replay);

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
