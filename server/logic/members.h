// Who belongs to which crowd: the actors and things in its zone.
#pragma once

#include "logic/scene.h"

void members_init(Scene *scene, Ledger *ledger);
// Makes whoever is in a crowd's zone now its members.
void members_gather(Scene *scene, ObjectId crowd);
// Takes those whom an edit upsets out of every crowd.
void members_strike_upset(Scene *scene, const Mapping *mapping);
// For an actor who has just come into the world, or left it. Even a static crowd takes note.
void members_review(Scene *scene, ObjectId actor);
// Brings a dynamic crowd up to date. A static one keeps the members that it started with.
void members_refresh(Scene *scene, ObjectId crowd);

// Ascending, so actors come before things.
static inline const IdArray *members_of(const Scene *scene, ObjectId crowd)
{
    return &scene->members[crowd - scene->model->first_crowd];
}
