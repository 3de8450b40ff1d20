// Follows the arcs, commands and play that a run has started, to tell when they are over.
#pragma once

#include "sim/view.h"

enum {
    // A stalled arc looks again when the world changes, so it is given this long.
    PROGRESS_BLOCKED_SECONDS = 10,
    // For characters to answer what a player did.
    PROGRESS_AFTERMATH_SECONDS = 10,
    // A run that waits for something to end stops this long after its last request.
    PROGRESS_LONGEST_WAIT_SECONDS = 3600,
};

typedef enum {
    STANDING_RUNNING,
    STANDING_BLOCKED,
    STANDING_DONE,
    STANDING_ABORTED, // or stopped
} Standing;

typedef struct {
    const char *name; // the caller's; NULL for no arc
    Standing standing;
    uint32_t stalled_tick; // as in ArcView
    Text why;
} ArcProgress;

typedef struct {
    uint32_t ticket;
    uint64_t run_id; // 0 until it starts
} OpenCommand;

typedef struct {
    ObjectId actor;
    Vec2 mark; // a place that it passed
    uint32_t mark_tick;
} OpenWalk;

// All zeroes is a run that has started nothing.
typedef struct {
    ArcProgress arc;       // the one that the run reports
    uint32_t arcs_version; // of the last look
    // Among all arcs.
    bool has_lively_arc; // one that is neither over nor stalled
    uint32_t stalled_count;
    uint32_t stalled_tick; // the latest of those
    ARRAY(OpenCommand) commands;
    ARRAY(OpenWalk) walks; // to a point, since one along a heading has no end
    uint32_t aftermath_end_tick;
} Progress;

extern const char *const progress_standing_names[];

void progress_watch_arc(Progress *progress, const char *name);
void progress_watch_command(Progress *progress, uint32_t ticket);
// For possession, walks and gestures, which take effect in `tick`.
void progress_watch_play(Progress *progress, const Command *command, uint32_t tick);
// Call after each tick, before the trace is cleared.
void progress_update(Progress *progress, Sim *sim);

// Whether the reported arc has ended.
bool progress_has_arc_ended(const Progress *progress);
// Whether the reported arc has been stalled for long enough to give up on.
bool progress_is_arc_stuck(const Progress *progress, uint32_t tick);
// Whether every command and all play is over, and every arc has ended or is stuck.
bool progress_is_all_over(const Progress *progress, uint32_t tick);
void progress_free(Progress *progress);
