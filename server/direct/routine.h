// The routine director: an actor with nothing else to do follows its own routine.
#pragma once

#include "schedule/scheduler.h"

enum {
    // A routine that failed, or could not start, is tried again after this long.
    ROUTINE_RETRY_TICKS = 10
};

typedef struct {
    Scheduler *scheduler;
    IdArray due[ROUTINE_RETRY_TICKS + 1]; // a wheel: the actors to look at in each coming tick
    ARRAY(bool) is_due;                   // by actor
} Routines;

// `routines` starts zeroed. The ledger frees all that it owns.
void routines_init(Routines *routines, Scheduler *scheduler, Ledger *ledger);
void routines_carry_over(Routines *next, Routines *old, const Mapping *mapping);
void routines_propose(Routines *routines);
void routines_hear(Routines *routines, const News *news);
