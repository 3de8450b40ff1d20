// Changing facts, with the trace and what is shown kept in step.
#pragma once

#include "logic/reading.h"

typedef struct {
    Fact fact;
    double amount;
    bool is_relative;
} FactChange;

typedef ARRAY(FactChange) FactChanges;

// Adds what an effect would do, and does none of it.
void effects_list(const Reading *reading, const Effect *effect, FactChanges *changes);
// What an effect on a key does with an amount. The change has no fact yet.
FactChange effect_change(const Effect *effect, double amount);
double change_result(FactChange change, double before);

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
