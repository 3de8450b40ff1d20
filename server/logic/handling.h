// Picking up, carrying and putting down: things by actors, and things or actors by a player's hand.
#pragma once

#include "logic/scene.h"

void handling_init(Scene *scene, Ledger *ledger);

// The actor puts down whatever they had.
void handling_take(Scene *scene, ObjectId actor, ObjectId thing);
// Accepts an actor with empty hands.
void handling_put_down(Scene *scene, ObjectId actor);
// Takes an actor or a loose thing out of the world.
void handling_remove(Scene *scene, ObjectId object);
// The actor must be standing still. It keeps its event, and what it carries.
void handling_send_off(Scene *scene, ObjectId actor);
// Stands an actor who is absent or off stage on the nearest free ground.
void handling_bring_in(Scene *scene, ObjectId actor, Vec2 point, Vec2 facing);

// For an actor or a loose thing, which may be absent or carried.
void handling_lift(Scene *scene, ObjectId object, Vec2 point);
// It lands on a low obstacle, and beside a high one.
void handling_let_fall(Scene *scene, ObjectId object, Vec2 point);
// An actor who landed on an obstacle steps off it.
void handling_climb_down(Scene *scene, ObjectId actor);
// After an edit, what has been lifted, put down or dropped may be off the ground or in an obstacle.
void handling_meet_new_ground(Scene *scene, const GroundChange *ground_change);
