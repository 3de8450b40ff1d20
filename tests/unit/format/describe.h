// A compiled model as text, to compare it with another or with what a test expects. Every id is
// looked up on the way, so one that is out of range fails an assertion.
#pragma once

#include "base/text.h"
#include "model/model.h"

Text describe_model(const Model *model);
Text describe_tree(const Model *model, TreeId id);
Text describe_type(const Model *model, TypeId id);
Text describe_object(const Model *model, ObjectId id);
Text describe_crowd(const Model *model, ObjectId id);
Text describe_seen(const Model *model, EventId event);
// Between semicolons, its conditions: own, pair, recruits', preferred and lasting.
Text describe_rule(const Model *model, const Rule *rule);
Text describe_order(const Model *model, const Order *order);
Text describe_arc(const Model *model, const Arc *arc);
