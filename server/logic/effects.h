// Changing facts, with the trace and what is shown kept in step.
#pragma once

#include "logic/scene.h"

// Changes one settled value.
void effects_set(Scene *scene, Fact fact, double value);
// Applies an event's postconditions as one change: every amount is read before any is written.
void effects_settle(Scene *scene, ScopeId scope, const Effect *effects, uint32_t count);
// Gives an object's keys the values that they started with, and undoes its relations.
void effects_renew(Scene *scene, ObjectId object);
// Applies a `set` or `clear` for as long as the run lasts.
void effects_lease(Scene *scene, RunId run, ScopeId scope, const Effect *effect);
// Ends a run's leases on one object, or with NONE on all.
void effects_end_leases(Scene *scene, RunId run, ObjectId subject);
