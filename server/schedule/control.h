// Taking, reserving and releasing single objects; for the scheduler's own files.
#pragma once

#include "schedule/scheduler.h"

static inline Hold *control_hold(const Scheduler *scheduler, ObjectId object)
{
    return &scheduler->scene->world.holds.items[object];
}

// Reserves an object for a run, and makes whoever has it give it up.
void control_reserve(Scheduler *scheduler, RunId run, Rank rank, ObjectId object);
// Makes the run that holds an object give it up, or end if it cannot do without it.
void control_displace(Scheduler *scheduler, ObjectId object, EventId rival, bool is_hurried);
void control_unreserve(Scheduler *scheduler, ObjectId object);
// Turns a reservation of an object that is now free into a hold.
void control_take(Scheduler *scheduler, RunId run, ObjectId object, bool is_spare);
void control_release(Scheduler *scheduler, ObjectId object);

// What a running tree asks for one member of its crowd.
void control_claim_member(Scheduler *scheduler, RunId run, ObjectId member);
void control_member_left(Scheduler *scheduler, RunId run, ObjectId member);

// The run that has reserved an object, else the one that holds it, else NONE.
static inline RunId control_occupier(const Scheduler *scheduler, ObjectId object)
{
    RunId next = scheduler->bookings.items[object].next;
    return next != NONE ? next : control_hold(scheduler, object)->run;
}
// The least that can take an object, given its player and its footing.
uint32_t control_least_rank(const Scene *scene, ObjectId object);
