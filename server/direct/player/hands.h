// What players do to the world from outside it: touch, grasp, carry, drop, add and draw.
#pragma once

#include "schedule/scheduler.h"

STATE_BEGIN
typedef struct {
    uint32_t player;
    ObjectId object;
} Grip;
STATE_END

typedef struct {
    Scheduler *scheduler;
    ARRAY(Grip) grips;
    uint32_t version; // grows whenever the grips change
} Hands;

void hands_init(Hands *hands, Scheduler *scheduler, Ledger *ledger);
// Before an edit: drops what it deletes or moves.
void hands_make_way(Hands *hands, const Mapping *mapping);
void hands_carry_over(Hands *next, const Hands *old, const Mapping *mapping);
// NULL if no hand has the object.
const Grip *hands_grip_on(const Hands *hands, ObjectId object);

void hands_touch(Hands *hands, ObjectId object);
// The object is an actor or a loose thing, and in no hand.
void hands_grasp(Hands *hands, uint32_t player, ObjectId object);
// For these two, a hand has the object.
void hands_carry(Hands *hands, ObjectId object, Vec2 to);
void hands_drop(Hands *hands, ObjectId object, Vec2 at);
// For an actor who has just been spawned: others notice it as they would a thing.
void hands_show_added(Hands *hands, ObjectId actor);
// Takes an absent thing of the supply, or else the one added longest ago that is not in use.
// Returns it, or NONE.
ObjectId hands_add(Hands *hands, const Supply *supply, Vec2 at);
void hands_draw(Hands *hands, const Vec2 *points, uint32_t count);
