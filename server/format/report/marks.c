#include "format/report/report.h"

static void write_mark(Writer *out, const Mark *mark)
{
    static const char *const kinds[] = {
        [MARK_ARC] = "arc",         [MARK_BEAT] = "beat", [MARK_STEP] = "step",
        [MARK_COMMAND] = "command", [MARK_EDIT] = "edit",
    };
    writer_begin_object(out, NULL);
    writer_string(out, "kind", kinds[mark->kind]);
    writer_count(out, "from", mark->from_tick);
    writer_count_or_null(out, "to", mark->to_tick);
    writer_optional(out, "arc", mark->arc);
    writer_optional(out, "step", mark->step);
    writer_optional(out, "title", mark->title);
    writer_optional(out, "event", mark->event);
    writer_optional(out, "outcome", mark->outcome);
    if (mark->beat != NONE) {
        writer_count(out, "beat", mark->beat);
    }
    if (mark->is_planned) {
        writer_bool(out, "planned", true);
    }
    if (mark->kind == MARK_EDIT) {
        writer_count(out, "rev", mark->id);
    }
    if (mark->event) {
        writer_begin_object(out, "cast");
        for (uint32_t i = 0; i < mark->cast_count; i++) {
            writer_string(out, mark->cast[i].role, mark->cast[i].name);
        }
        writer_end_object(out);
    }
    writer_end_object(out);
}

void report_marks(Writer *out, const char *key, const Marks *marks)
{
    writer_begin_list(out, key);
    ARRAY_EACH (const Mark, mark, &marks->list) {
        write_mark(out, mark);
    }
    writer_end_list(out);
}
