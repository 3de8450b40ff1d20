// The steps in the life of a run; for the scheduler's own files.
#pragma once

#include "schedule/scheduler.h"

// The new run is waiting.
RunId run_make(Scheduler *scheduler, const Proposal *proposal, EventId event);
void run_reserve(Scheduler *scheduler, RunId id, const Cast *cast);
// Gives up the reservations of a run that was outranked before it could start.
void run_lose_reservation(Scheduler *scheduler, RunId id);
// Drops a run that has not started.
void run_refuse(Scheduler *scheduler, RunId id, Outcome outcome, const char *why);
// Does nothing while some of the reserved cast is still held.
void run_start_if_free(Scheduler *scheduler, RunId id);
// Call when its tree is over.
void run_finish(Scheduler *scheduler, RunId id, Result result);
void run_halt(Scheduler *scheduler, RunId id, Outcome outcome, bool is_hurried);

// Appends news of a run for the caller to add to.
News *run_add_news(Scheduler *scheduler, RunId id, NewsKind kind, const char *why);
