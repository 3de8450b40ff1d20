// The arc director: it proposes each step of a story when its turn comes, and has the planner fill
// in and mend what the story lacks.
#pragma once

#include "direct/arc/telling.h"

enum {
    LIMIT_PLAYING_ARCS = 256,
    // Ended arcs stay to be looked at until this many newer ones have ended.
    ARCS_REMEMBERED = 8,
};

typedef struct {
    Scheduler *scheduler;
    Telling tellings[LIMIT_PLAYING_ARCS + ARCS_REMEMBERED];
    IdArray in_use;   // numbers of tellings, oldest first
    uint32_t version; // grows whenever an arc or a step changes
} Arcs;

// `arcs` starts zeroed.
void arcs_init(Arcs *arcs, Scheduler *scheduler, Ledger *ledger);
// Call before the ledger is restored or freed.
void arcs_drop_solvers(Arcs *arcs);

// One that has been stopped, and is only cleaning up, is not playing.
bool arcs_is_playing(const Arcs *arcs, const char *name);
bool arcs_have_room(const Arcs *arcs);
void arcs_play(Arcs *arcs, const Arc *arc);
// With NULL, stops them all.
void arcs_stop(Arcs *arcs, const char *name);

void arcs_propose(Arcs *arcs);
void arcs_hear(Arcs *arcs, const News *news);
// Call when all news has been heard. Ends the steps that end with others, and the arcs that are
// over; that may make more news.
void arcs_conclude(Arcs *arcs);
