// The requests that a run makes of its world, each at its own time.
#pragma once

#include "format/document.h"
#include "sim/sim.h"

typedef struct {
    uint32_t tick; // it is given just before this one
    double seconds;
    uint32_t document; // its line of the script
    Command command;
} Cue;

// All zeroes is an empty script.
typedef struct {
    ARRAY(Cue) cues; // in order of time, then of line
    Documents documents;
    Arena arena;
} Script;

// False if the file has faults, all of which go to stderr. Free the script either way.
bool script_load(Script *script, const char *path, const Model *model);
// Tells on stderr that the world refused a cue.
void script_report_refusal(const Script *script, const Cue *cue, const char *why);
void script_free(Script *script);
