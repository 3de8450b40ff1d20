// Follows the arcs and commands that a run has started, to tell when they are over.
#pragma once

#include "sim/view.h"

enum {
    // A blocked arc looks again when the world changes, so it is given this long.
    PROGRESS_BLOCKED_SECONDS = 10
};

typedef enum {
    OUTCOME_RUNNING,
    OUTCOME_BLOCKED,
    OUTCOME_DONE,
    OUTCOME_ABORTED, // or stopped
} Outcome;

typedef struct {
    const char *name; // the caller's; NULL for no arc
    Outcome outcome;
    uint32_t since_tick;
    Text why;
} ArcProgress;

typedef struct {
    uint32_t ticket;
    uint64_t run_id; // 0 until it starts
} OpenCommand;

// All zeroes is a run that has started nothing.
typedef struct {
    ArcProgress arc;        // the one that the run reports
    uint32_t arcs_version;  // of the last look
    bool has_running_arc;   // among all arcs
    uint32_t blocked_since; // the latest tick at which an arc that is still blocked became so, or 0
    ARRAY(OpenCommand) commands;
} Progress;

extern const char *const progress_outcome_names[];

void progress_watch_arc(Progress *progress, const char *name);
void progress_watch_command(Progress *progress, uint32_t ticket);
// Call after each tick, before the trace is cleared.
void progress_update(Progress *progress, Sim *sim);

// Whether the reported arc has ended.
bool progress_has_arc_ended(const Progress *progress);
// Whether the reported arc has been blocked for long enough to give up on.
bool progress_is_arc_stuck(const Progress *progress, uint32_t tick);
// Whether every command is over, and every arc has ended or is stuck.
bool progress_is_all_over(const Progress *progress, uint32_t tick);
void progress_free(Progress *progress);
