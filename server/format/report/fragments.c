#include "format/report/fragments.h"

#include <stdio.h>
#include <string.h>

#include "base/ticks.h"

const char *fragment_name(const Names *names, uint32_t id)
{
    return id == NONE ? NULL : names_get(names, id);
}

void fragment_names(Writer *out, const char *key, const Names *names, const uint32_t *ids,
                    uint32_t count)
{
    writer_begin_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        writer_string(out, NULL, names_get(names, ids[i]));
    }
    writer_end_list(out);
}

void fragment_seconds(Writer *out, const char *key, uint32_t ticks)
{
    writer_decimal(out, key, ticks_to_seconds(ticks), DECIMAL_SECOND_PLACES);
}

void fragment_position(Writer *out, Vec2 position)
{
    writer_decimal(out, "x", position.x, DECIMAL_METRE_PLACES);
    writer_decimal(out, "y", position.y, DECIMAL_METRE_PLACES);
}

void fragment_point(Writer *out, const char *key, Vec2 point)
{
    writer_begin_list(out, key);
    writer_decimal(out, NULL, point.x, DECIMAL_METRE_PLACES);
    writer_decimal(out, NULL, point.y, DECIMAL_METRE_PLACES);
    writer_end_list(out);
}

void fragment_cast(Writer *out, const Model *model, const Part *cast, uint32_t count)
{
    writer_begin_object(out, "cast");
    uint32_t next = 0;
    while (next < count) {
        const Part *part = &cast[next];
        if (!part->is_group) {
            writer_optional(out, part->role, fragment_name(&model->object_names, part->object));
            next++;
            continue;
        }
        writer_begin_list(out, part->role);
        for (; next < count && strcmp(cast[next].role, part->role) == 0; next++) {
            writer_optional(out, NULL, fragment_name(&model->object_names, cast[next].object));
        }
        writer_end_list(out);
    }
    writer_end_object(out);
}

void fragment_state(Writer *out, const char *key, double value, bool is_flag)
{
    if (is_flag) {
        writer_bool(out, key, value != 0);
    } else {
        writer_number(out, key, value);
    }
}

void fragment_step(Writer *out, const Model *model, const StepView *step)
{
    writer_string(out, "name", step->name);
    writer_string(out, "title", step->title);
    writer_string(out, "event", names_get(&model->event_names, step->event));
    writer_count_or_null(out, "beat", step->beat);
    fragment_cast(out, model, step->cast, step->cast_count);
}

void fragment_beats(Writer *out, const BeatTitle *titles, uint32_t count)
{
    writer_begin_object(out, "beats");
    for (uint32_t i = 0; i < count; i++) {
        char beat[sizeof "4294967295"];
        snprintf(beat, sizeof beat, "%u", titles[i].beat);
        writer_string(out, beat, titles[i].title);
    }
    writer_end_object(out);
}

const char *fragment_parameter_kind(const Slot *parameter)
{
    static const char *const kinds[] = {
        [SLOT_POINT] = "point", [SLOT_NUMBER] = "number", [SLOT_FLAG] = "flag",
        [SLOT_TIME] = "time",   [SLOT_TEXT] = "text",     [SLOT_ZONE] = "zone",
    };
    return kinds[parameter->kind];
}
