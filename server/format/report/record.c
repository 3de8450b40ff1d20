#include "base/ticks.h"
#include "format/report/fragments.h"

static void write_level(Writer *out, const TraceRecord *record)
{
    writer_string(out, "level", level_names[record->level]);
    if (record->is_protected) {
        writer_bool(out, "protected", true);
    }
}

// The fields whose absence a record cannot show, so that only its kind tells.
static void write_fields_of_kind(Writer *out, const Model *model, const TraceRecord *record)
{
    switch (record->kind) {
    case TRACE_START:
        write_level(out, record);
        fragment_cast(out, model, record->cast, record->cast_count);
        fragment_names(out, "holds", &model->object_names, record->holds, record->hold_count);
        break;
    case TRACE_TAKE:
        write_level(out, record);
        break;
    case TRACE_STATE:
        writer_string(out, "key", record->key);
        fragment_state(out, "value", record->value, record->is_flag);
        break;
    case TRACE_GESTURE:
    case TRACE_STIMULUS:
        writer_optional(out, "text", record->text);
        writer_begin_list(out, "points");
        for (uint32_t i = 0; i < record->point_count; i++) {
            fragment_point(out, NULL, record->points[i]);
        }
        writer_end_list(out);
        break;
    case TRACE_PLAN:
        writer_count(out, "kept", (uint64_t)record->value);
        break;
    case TRACE_CHANGE:
        fragment_cast(out, model, record->cast, record->cast_count);
        break;
    case TRACE_MIX:
        writer_string(out, "mix", record->text);
        break;
    default:
        writer_optional(out, "text", record->text);
        break;
    }
}

void report_record(Writer *out, const Model *model, const TraceRecord *record)
{
    writer_begin_object(out, NULL);
    fragment_seconds(out, "t", record->tick);
    writer_string(out, "kind", trace_kind_names[record->kind]);
    if (record->id != 0) {
        writer_count(out, "id", record->id);
    }
    writer_optional(out, "event", fragment_name(&model->event_names, record->event));
    writer_optional(out, "object", fragment_name(&model->object_names, record->object));
    writer_optional(out, "other", fragment_name(&model->object_names, record->other));
    write_fields_of_kind(out, model, record);
    writer_optional(out, "crowd", fragment_name(&model->object_names, record->crowd));
    if (record->rule) {
        writer_string(out, fragment_rule_kind(record->rule), record->rule->roles.name);
    }
    writer_optional(out, "arc", record->arc);
    writer_optional(out, "step", record->step);
    if (record->ticket != NONE) {
        writer_count(out, "ticket", record->ticket);
    }
    writer_optional(out, "outcome", record->outcome);
    writer_optional(out, "why", record->why);
    writer_end_object(out);
}

bool report_trouble(Text *line, const Model *model, const TraceRecord *record)
{
    if (record->kind != TRACE_WARNING && record->kind != TRACE_DROPPED) {
        return false;
    }
    text_printf(line, "warning at ");
    decimal_append(line, ticks_to_seconds(record->tick), DECIMAL_SECOND_PLACES);
    text_printf(line, " s: ");
    if (record->kind == TRACE_DROPPED) {
        text_printf(
            line, "the command %s never started: ", names_get(&model->event_names, record->event));
    }
    text_printf(line, "%s", record->why);
    return true;
}
