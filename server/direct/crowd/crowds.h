// The crowd director: each crowd keeps its free members busy with its mix of ambient events.
#pragma once

#include "direct/crowd/mix.h"
#include "schedule/scheduler.h"

enum {
    CROWDS_RECENT_CATEGORIES = 4
};

STATE_BEGIN
typedef struct {
    uint32_t mix; // the number of the one in force
    uint32_t first_tally;
    uint32_t next_casting_tick;
    uint32_t next_refresh_tick;
} Coordinator;

// When an actor was last cast in a few categories. Tick 0 marks a free place.
typedef struct {
    CategoryId categories[CROWDS_RECENT_CATEGORIES];
    uint32_t ticks[CROWDS_RECENT_CATEGORIES];
} Recent;
STATE_END

typedef struct {
    Scheduler *scheduler;
    ARRAY(Coordinator) coordinators; // by crowd
    ARRAY(Tally) tallies;
    ARRAY(Recent) recent; // by actor
} Crowds;

// `crowds` starts zeroed. The ledger frees all that it owns.
void crowds_init(Crowds *crowds, Scheduler *scheduler, Ledger *ledger);
// The new number of an activity of a crowd, or NONE if either is gone.
uint32_t crowds_map_activity(const Mapping *mapping, ObjectId crowd, uint32_t activity);
void crowds_carry_over(Crowds *next, Crowds *old, const Mapping *mapping);
// Notes who has entered and left the dynamic crowds whose turn it is.
void crowds_refresh(Crowds *crowds);
void crowds_propose(Crowds *crowds);
void crowds_hear(Crowds *crowds, const News *news);

static inline Coordinator *crowds_coordinator(const Crowds *crowds, ObjectId crowd)
{
    return &crowds->coordinators.items[crowd - crowds->scheduler->scene->model->first_crowd];
}

static inline Tallies crowds_tallies(const Crowds *crowds, ObjectId crowd)
{
    return (Tallies){crowds->tallies.items + crowds_coordinator(crowds, crowd)->first_tally,
                     model_crowd(crowds->scheduler->scene->model, crowd)->activity_count};
}
