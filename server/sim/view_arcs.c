#include "sim/view.h"

#include "sim/internal.h"

// NULL for NULL or an empty string.
static const char *keep(Arena *arena, const char *text)
{
    return text && text[0] ? arena_strdup(arena, text) : NULL;
}

static StepView view_step(const Sim *sim, const Telling *telling, const ToldStep *step,
                          Arena *arena)
{
    StepView view = {
        .name = arena_strdup(arena, telling_word(telling, step->name)),
        .title = keep(arena, telling_word(telling, step->title)),
        .event = step->event,
        .beat = step->beat,
        .status = step_status_names[step->status],
        .why = keep(arena, step->why),
        .is_planned = step->is_planned,
        .reason = keep(arena, telling_word(telling, step->reason)),
        .is_pinned = step->is_pinned,
        .pin_ticks = step->pin_ticks,
        .late_ticks = step->late_ticks,
        .started_tick = step->started_tick,
        .status_tick = step->status_tick,
    };
    if (step->change_serial != 0 && step->change_serial == telling->plan.serial) {
        view.change = step_change_names[step->change];
    }
    // Only the run knows the members of an open group.
    bool is_running = step->status == STEP_RUNNING;
    ScopeId scope = is_running ? scheduler_run(&sim->scheduler, step->run)->scope : step->known;
    Cast cast;
    telling_cast(telling, &sim->scene, step, scope, &cast);
    view.cast = cast_parts(cast_walk_of(&cast, &sim->scene), arena, &view.cast_count);
    return view;
}

static PlanView view_plan(const Telling *telling, Arena *arena)
{
    const PlanHead *plan = &telling->plan;
    return (PlanView){
        .outcome = plan->serial ? plan_outcome_names[plan->outcome] : NULL,
        .why = keep(arena, plan->why),
        .tick = plan->tick,
        .kept_count = plan->kept_count,
    };
}

// The planner's steps come last, and those that are yet to end in an order in which they can.
static IdArray list_shown_steps(const Telling *telling)
{
    const ToldStep *steps = telling->steps.items;
    IdArray ids = {0};
    IdArray by_place = {0};
    for (uint32_t id = 0; id < telling->steps.count; id++) {
        if (steps[id].is_planned && steps[id].status < STEP_DONE) {
            array_pad_ids(&by_place, steps[id].place + 1);
            by_place.items[steps[id].place] = id;
        } else if (steps[id].status != STEP_DROPPED ||
                   steps[id].change_serial == telling->plan.serial) {
            ARRAY_PUSH(&ids, id);
        }
    }
    ARRAY_EACH (const uint32_t, id, &by_place) {
        if (*id != NONE) {
            ARRAY_PUSH(&ids, *id);
        }
    }
    ARRAY_FREE(&by_place);
    return ids;
}

static void add_steps(const Sim *sim, const Telling *telling, Arena *arena, ArcView *view)
{
    StepView *steps = ARENA_NEW(arena, StepView, telling->steps.count);
    IdArray order = list_shown_steps(telling);
    ARRAY_EACH (const uint32_t, id, &order) {
        steps[view->step_count++] = view_step(sim, telling, &telling->steps.items[*id], arena);
    }
    ARRAY_FREE(&order);
    BeatTitle *beats = ARENA_NEW(arena, BeatTitle, telling->beats.count);
    for (uint32_t i = 0; i < telling->beats.count; i++) {
        const ToldBeat *beat = &telling->beats.items[i];
        beats[i] = (BeatTitle){beat->beat, keep(arena, telling_word(telling, beat->title))};
    }
    view->steps = steps;
    view->beat_titles = beats;
    view->beat_title_count = telling->beats.count;
}

static ArcView view_head(const Telling *telling, Arena *arena)
{
    const TellingHead *head = &telling->head;
    return (ArcView){
        .name = arena_strdup(arena, telling_name(telling)),
        .title = keep(arena, telling_word(telling, head->title)),
        .status = arc_status_names[head->status],
        .why = keep(arena, head->why),
        .started_tick = head->started_tick,
        .status_tick = head->status_tick,
        .stalled_tick = head->stalled_tick,
        .plan = view_plan(telling, arena),
    };
}

ArcView *view_arc_heads(const Sim *sim, Arena *arena, uint32_t *count)
{
    *count = sim->arcs.in_use.count;
    ArcView *views = ARENA_NEW(arena, ArcView, *count);
    for (uint32_t i = 0; i < *count; i++) {
        views[i] = view_head(&sim->arcs.tellings[sim->arcs.in_use.items[i]], arena);
    }
    return views;
}

const ArcView *view_arcs(const Sim *sim, Arena *arena, uint32_t *count)
{
    ArcView *views = view_arc_heads(sim, arena, count);
    for (uint32_t i = 0; i < *count; i++) {
        add_steps(sim, &sim->arcs.tellings[sim->arcs.in_use.items[i]], arena, &views[i]);
    }
    return views;
}

uint32_t view_arcs_version(const Sim *sim)
{
    return sim->arcs.version;
}
