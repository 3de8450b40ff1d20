// Actors whom players possess, and walk or drive about with no event.
#pragma once

#include "direct/player/drive.h"
#include "schedule/scheduler.h"

typedef enum {
    STEER_STAND,
    STEER_TO_POINT,
    STEER_ALONG,
} SteerKind;

STATE_BEGIN
typedef struct {
    uint32_t kind; // SteerKind
    Vec2 vector;   // the point, or a unit vector
    float pace;
} Steer;

typedef struct {
    ObjectId actor;
    Steer steer;
    uint32_t is_walking;
    uint32_t is_driven;
    Drive drive;
} Puppet;
STATE_END

typedef struct {
    Scheduler *scheduler;
    ARRAY(Puppet) puppets;
    uint32_t driven_count;
    uint32_t version; // grows whenever one is taken or let go
} Possession;

void possession_init(Possession *possession, Scheduler *scheduler, Ledger *ledger);
// Before an edit: lets go of those whom it deletes, and halts those whom it moves.
void possession_make_way(Possession *possession, const Mapping *mapping);
void possession_carry_over(Possession *next, const Possession *old, const Mapping *mapping);
// The actor is nobody's.
void possession_take(Possession *possession, ObjectId actor, uint32_t player);
void possession_let_go(Possession *possession, ObjectId actor);
// It is followed whenever no event holds the actor.
void possession_steer(Possession *possession, ObjectId actor, Steer steer);
// It goes where it is told from the next tick on, even while an event holds it.
void possession_drive(Possession *possession, ObjectId actor, Drive drive);
// Accepts any object.
void possession_end_drive(Possession *possession, ObjectId object);
// NULL unless the object is driven.
const Drive *possession_find_drive(const Possession *possession, ObjectId object);
// Call before and after the walkers' step.
void possession_walk(Possession *possession);
void possession_hear_walkers(Possession *possession, WalkReports reports);
