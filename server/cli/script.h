// The requests that a run makes of its world, each at its own time.
#pragma once

#include "format/document.h"
#include "format/question.h"

typedef struct {
    uint32_t tick; // a command is given just before this one, and a question asked just after
    double seconds;
    uint32_t document; // its line of the script
    union {
        Command command;
        Question question;
    };
} ScriptCue;

typedef ARRAY(ScriptCue) Cues; // in order of time, then of line

// All zeroes is an empty script.
typedef struct {
    Cues commands;
    Cues questions;
    Documents documents;
    Arena arena;
} Script;

// False if the file has faults, all of which go to stderr. Free the script either way.
bool script_load(Script *script, const char *path, const Model *model);
// That of its last cue; 0 if it has none.
uint32_t script_last_tick(const Script *script);
// Tells on stderr that the world refused a cue.
void script_report_refusal(const Script *script, const ScriptCue *cue, const char *why);
void script_free(Script *script);
