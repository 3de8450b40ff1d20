// Simulates one world flat out, gives it its cues and writes down what happens.
#pragma once

#include "cli/output.h"
#include "cli/script.h"
#include "cli/timings.h"
#include "format/report/writer.h"
#include "format/take/recorder.h"
#include "rehearsal/progress.h"

enum {
    BATCH_IDLE_SECONDS = 60, // when nothing says how long
};

typedef enum {
    UNTIL_TICK,
    UNTIL_ARC_ENDS,
    UNTIL_SCRIPT_ENDS,
} Until;

// Set the first group, and zero the rest.
typedef struct {
    Sim *sim;
    Until until;
    uint32_t last_tick; // for UNTIL_TICK
    Script script;
    Output trace;
    Output tracks;
    Output take;
    const char *world; // these two are for the take
    uint64_t seed;

    bool is_arc_chosen; // so that the script's arcs are not the ones reported
    uint32_t next_command;
    uint32_t next_question;
    uint32_t last_commanded_tick; // at which a command was waiting or running
    Progress progress;
    Timings timings;
    Writer lines;
    Recorder *recorder; // NULL unless a take is wanted
    Marks marks;
} Batch;

// Plays the arc that the run reports. False, with a message, if the world refuses it.
bool batch_play_arc(Batch *batch, const Arc *arc);
// False if an output could not be written.
bool batch_run(Batch *batch);
void batch_print_result(const Batch *batch);
void batch_free(Batch *batch);
