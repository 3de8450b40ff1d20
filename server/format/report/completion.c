#include "format/report/completion.h"

#include "format/report/decimal.h"

static json_t *member_of(json_t *object, const char *key, json_t *(*make)(void))
{
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, make());
    }
    return json_object_get(object, key);
}

static void add_cast(json_t *step, const Model *model, const CompletedStep *completed)
{
    for (const Part *part = completed->cast; part < completed->cast + completed->cast_count;
         part++) {
        json_t *cast = member_of(step, "cast", json_object);
        json_t *name = json_string(model_object_name(model, part->object));
        if (part->is_group) {
            json_array_append_new(member_of(cast, part->role, json_array), name);
        } else {
            json_object_set_new(cast, part->role, name);
        }
    }
}

static void add_waits(json_t *step, const CompletedStep *completed)
{
    json_t *after = json_object_get(step, "after");
    if (json_is_string(after) && completed->wait_count > 0) {
        json_object_set_new(step, "after", json_pack("[O]", after));
    }
    for (uint32_t i = 0; i < completed->wait_count; i++) {
        json_array_append_new(member_of(step, "after", json_array),
                              json_string(completed->waits[i]));
    }
}

static json_t *make_step(const Model *model, const json_t *written, const CompletedStep *completed)
{
    json_t *step = written ? json_deep_copy(written) : json_object();
    if (!written) {
        if (completed->beat != NONE) {
            json_object_set_new(step, "beat", json_integer(completed->beat));
        }
        json_object_set_new(step, "event",
                            json_string(names_get(&model->event_names, completed->event)));
    }
    add_cast(step, model, completed);
    add_waits(step, completed);
    if (!written) {
        json_object_set_new(step, "reason", json_string(completed->reason));
    }
    return step;
}

json_t *completion_to_arc(const Model *model, const Arc *arc, const CompletionView *view)
{
    json_t *written = json_loads(arc->source, 0, NULL);
    json_t *steps = json_object();
    for (const CompletedStep *step = view->steps; step < view->steps + view->step_count; step++) {
        const json_t *own = json_object_get(json_object_get(written, "steps"), step->name);
        json_object_set_new(steps, step->name, make_step(model, own, step));
    }
    json_object_set_new(written, "steps", steps);
    return written;
}

static void write_flaw(Writer *out, const char *key, FlawView flaw)
{
    writer_begin_object(out, key);
    writer_string(out, "step", flaw.step);
    writer_string(out, "why", flaw.why);
    writer_end_object(out);
}

static void write_delays(Writer *out, const CompletionView *view)
{
    writer_begin_list(out, "late");
    for (const Delay *delay = view->delays; delay < view->delays + view->delay_count; delay++) {
        writer_begin_object(out, NULL);
        writer_string(out, "step", delay->step);
        writer_decimal(out, "at", delay->pin_s, DECIMAL_SECOND_PLACES);
        if (isfinite(delay->earliest_s)) {
            writer_number(out, "earliest", round(delay->earliest_s * 10) / 10);
        }
        writer_string(out, "why", delay->why);
        writer_end_object(out);
    }
    writer_end_list(out);
}

void completion_report(Writer *out, const Model *model, const Arc *arc, const CompletionView *view)
{
    static const char *const answers[] = {
        [ANSWER_PLAN] = "plan",
        [ANSWER_IMPOSSIBLE] = "impossible",
        [ANSWER_OUT_OF_BUDGET] = "out_of_budget",
    };
    writer_string(out, "answer", answers[view->answer]);
    writer_begin_list(out, "flaws");
    for (uint32_t i = 0; i < view->flaw_count; i++) {
        write_flaw(out, NULL, view->flaws[i]);
    }
    writer_end_list(out);
    if (view->answer != ANSWER_PLAN) {
        write_flaw(out, "impasse", view->impasse);
        return;
    }
    json_t *completed = completion_to_arc(model, arc, view);
    writer_json(out, "arc", completed);
    json_decref(completed);
    writer_begin_list(out, "added");
    for (const CompletedStep *step = view->steps; step < view->steps + view->step_count; step++) {
        if (step->reason) {
            writer_string(out, NULL, step->name);
        }
    }
    writer_end_list(out);
    writer_number(out, "cost", view->cost);
    if (view->delay_count > 0) {
        write_delays(out, view);
    }
}
