// The verbs that C supplies. One table serves the compiler and the tree runner.
#pragma once

#include "base/ids.h"

typedef enum {
    VERB_WAIT,
    VERB_PLAY,
    VERB_SAY,
    VERB_HOLD,
    VERB_STOW,
    VERB_TAKE,
    VERB_PUT_DOWN,
    VERB_USE_UP,
    VERB_LOOK_AT,
    VERB_FACE,
    VERB_GO_TO,
    VERB_STAND_AT,
    VERB_APPROACH,
    VERB_WANDER,
    VERB_ACCOMPANY,
    VERB_QUEUE,
    VERB_SURROUND,
    VERB_LEAVE,
    VERB_BACK_AWAY,
    VERB_FLEE,
    VERB_CUT_OFF,
    VERB_VANISH,
    VERB_COUNT,
} Verb;

typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_PLACE,    // an object, group, spot, point or zone
    ARGUMENT_OBJECT,   // one object
    ARGUMENT_ZONE,     // a zone, or a crowd for its zone
    ARGUMENT_TIME,     // seconds: `2s`, `2 s`, `2000ms`, `2s..5s`
    ARGUMENT_DISTANCE, // metres: `1.5m`, `1.5`, `2m..4m`
    ARGUMENT_PACE,     // a word of verb_paces, compiled to its factor
    ARGUMENT_NAME,     // a clip or a prop, as a symbol
    ARGUMENT_TEXT,     // a line of speech, as a symbol
} ArgumentKind;

enum {
    VERB_MOST_ARGUMENTS = 3
};

// Optional arguments are told apart by their kind, so any of them may be left out.
typedef struct {
    const char *name;
    const char *usage;
    uint32_t required_count;
    ArgumentKind arguments[VERB_MOST_ARGUMENTS];
    bool is_fixed;   // part of format 1; any other verb yields to an affordance of its name
    bool needs_body; // its subject must be an actor that the event controls
} VerbInfo;

typedef struct {
    const char *name;
    double factor; // times the actor's own speed
} Pace;

enum {
    PACE_COUNT = 6
};

extern const VerbInfo verb_table[VERB_COUNT];
extern const Pace verb_paces[PACE_COUNT];
