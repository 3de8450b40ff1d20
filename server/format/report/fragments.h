// Pieces that several reports share.
#pragma once

#include "format/report/decimal.h"
#include "format/report/report.h"

// NULL for NONE.
const char *fragment_name(const Names *names, uint32_t id);
// A list of the names that the ids stand for.
void fragment_names(Writer *out, const char *key, const Names *names, const uint32_t *ids,
                    uint32_t count);
void fragment_seconds(Writer *out, const char *key, uint32_t ticks);
// The members `x` and `y`.
void fragment_position(Writer *out, Vec2 position);
// A list of two numbers.
void fragment_point(Writer *out, const char *key, Vec2 point);
// The scene's member `objects`.
void fragment_objects(Writer *out, const Model *model);
// The scene's members `cameras` and `shots`.
void fragment_cameras(Writer *out, const Model *model);
// The member `cast`: role to name, or to a list of names for a group.
void fragment_cast(Writer *out, const Model *model, const Part *cast, uint32_t count);
// A state value: true or false for a flag, else a number.
void fragment_state(Writer *out, const char *key, double value, bool is_flag);
// The members that a step has both in the scene and while it plays.
void fragment_step(Writer *out, const Model *model, const StepView *step);
// The member `beats`: number to title.
void fragment_beats(Writer *out, const BeatTitle *titles, uint32_t count);
const char *fragment_parameter_kind(const Slot *parameter);

static inline const char *fragment_rule_kind(const Rule *rule)
{
    return rule->is_episode ? "episode" : "reaction";
}
