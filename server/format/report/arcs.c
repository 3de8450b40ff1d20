#include "base/ticks.h"
#include "format/report/fragments.h"

static void write_pin(Writer *out, const StepView *step)
{
    if (step->is_pinned) {
        fragment_seconds(out, "at", step->pin_ticks);
    }
    if (step->late_ticks > 0) {
        fragment_seconds(out, "late", step->late_ticks);
    }
}

static void write_step(Writer *out, const Model *model, const StepView *step)
{
    writer_begin_object(out, NULL);
    fragment_step(out, model, step);
    writer_string(out, "status", step->status);
    writer_string(out, "why", step->why);
    write_pin(out, step);
    if (step->is_planned) {
        writer_bool(out, "planned", true);
    }
    writer_optional(out, "change", step->change);
    writer_optional(out, "reason", step->reason);
    writer_end_object(out);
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
        write_step(out, model, &arc->steps[i]);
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
