#include "base/ticks.h"
#include "format/report/fragments.h"

static void write_pin(Writer *out, const StepView *step)
{
    if (step->is_pinned) {
        writer_decimal(out, "at", ticks_to_seconds(step->pin_ticks), DECIMAL_SECOND_PLACES);
    }
    if (step->late_ticks > 0) {
        writer_decimal(out, "late", ticks_to_seconds(step->late_ticks), DECIMAL_SECOND_PLACES);
    }
}

static void write_arc(Writer *out, const Model *model, const ArcView *arc)
{
    writer_begin_object(out, NULL);
    writer_string(out, "name", arc->name);
    writer_string(out, "title", arc->title);
    writer_string(out, "status", arc->status);
    writer_string(out, "why", arc->why);
    writer_count(out, "started", arc->started_tick);
    writer_count(out, "changed", arc->status_tick);
    if (arc->plan.outcome) {
        writer_begin_object(out, "plan");
        writer_string(out, "outcome", arc->plan.outcome);
        writer_string(out, "why", arc->plan.why);
        writer_count(out, "tick", arc->plan.tick);
        writer_count(out, "kept", arc->plan.kept_count);
        writer_end_object(out);
    }
    fragment_beats(out, arc->beat_titles, arc->beat_title_count);
    writer_begin_list(out, "steps");
    for (uint32_t i = 0; i < arc->step_count; i++) {
        writer_begin_object(out, NULL);
        fragment_step(out, model, &arc->steps[i]);
        writer_string(out, "status", arc->steps[i].status);
        writer_string(out, "why", arc->steps[i].why);
        write_pin(out, &arc->steps[i]);
        if (arc->steps[i].is_planned) {
            writer_bool(out, "planned", true);
        }
        writer_optional(out, "change", arc->steps[i].change);
        writer_optional(out, "reason", arc->steps[i].reason);
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_end_object(out);
}

void report_arcs(Writer *out, const char *key, const Sim *sim)
{
    Arena arena = {0};
    uint32_t count = 0;
    const ArcView *arcs = view_arcs(sim, &arena, &count);
    writer_begin_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        write_arc(out, sim_model(sim), &arcs[i]);
    }
    writer_end_list(out);
    arena_free(&arena);
}
