// Pieces that several reports share.
#pragma once

#include "format/report/decimal.h"
#include "format/report/report.h"

// NULL for NONE.
const char *parts_name(const Names *names, uint32_t id);
// A list of the names that the ids stand for.
void parts_names(Writer *out, const char *key, const Names *names, const uint32_t *ids,
                 uint32_t count);
// The members `x` and `y`.
void parts_position(Writer *out, Vec2 position);
// A list of two numbers.
void parts_point(Writer *out, const char *key, Vec2 point);
// The scene's member `objects`.
void parts_objects(Writer *out, const Model *model);
// The scene's members `cameras` and `shots`.
void parts_cameras(Writer *out, const Model *model);
// The member `cast`: role to name, or to a list of names for a group.
void parts_cast(Writer *out, const Model *model, const Part *cast, uint32_t count);
// A state value: true or false for a flag, else a number.
void parts_state(Writer *out, const char *key, double value, bool is_flag);
// The members that a step has both in the scene and while it plays.
void parts_step(Writer *out, const Model *model, const StepView *step);
// The member `beats`: number to title.
void parts_beats(Writer *out, const BeatTitle *titles, uint32_t count);
const char *parts_parameter_kind(const Slot *parameter);

static inline const char *parts_rule_kind(const Rule *rule)
{
    return rule->is_episode ? "episode" : "reaction";
}
