#include "plan/story/fixes.h"

#include "logic/evaluate.h"
#include "logic/explain.h"
#include "plan/story/forecast.h"

// What to do about a step that cannot start.
typedef enum {
    CURE_NONE,
    CURE_DROP,
    CURE_DROP_OR_REFILL,
    CURE_RECAST,
} Cure;

typedef struct {
    Forecast forecast;
    Picks lost;
    Picks stand_ins;
} Trial;

static void add_lapse(Storyline *storyline, Lapses *lapses, uint32_t place, Text *why)
{
    ARRAY_PUSH(lapses, (Lapse){place, arena_strdup(&storyline->arena, text_string(why))});
    ARRAY_FREE(why);
}

void fixes_check(Storyline *storyline, StorySteps *steps, Lapses *lapses)
{
    Forecast forecast;
    forecast_begin(&forecast, storyline);
    Text why = {0};
    for (uint32_t place = 0; place < steps->count; place++) {
        StoryStep *step = &steps->items[place];
        if (!forecast_try_loosely(&forecast, step)) {
            forecast_explain(&forecast, step, &why);
            add_lapse(storyline, lapses, place, &why);
        }
        forecast_pass(&forecast, step);
    }
    const Clause *unmet = forecast_judge_goal(&forecast);
    if (unmet) {
        Reading reading = forecast_reading(&forecast);
        explain_false(&why, &reading, NULL, unmet);
        add_lapse(storyline, lapses, NONE, &why);
    }
    forecast_free(&forecast);
}

static bool try_without(Trial *trial, StoryStep *step, Pick lost)
{
    StoryStep changed = *step;
    changed.picks = picks_without(&step->picks, lost.slot);
    if (!forecast_try(&trial->forecast, &changed, lost.object)) {
        return false;
    }
    *step = changed;
    Value stand_in = trial->forecast.cast.slots[lost.slot];
    if (stand_in.kind == VALUE_OBJECT && trial->lost.count < LIMIT_PICKS) {
        trial->lost.items[trial->lost.count++] = lost;
        trial->stand_ins.items[trial->stand_ins.count++] = (Pick){lost.slot, stand_in.id};
    }
    return true;
}

// The story is likely to be about those whom the author names, so they are replaced last.
static bool recast(Trial *trial, StoryStep *step)
{
    const IdArray *named = &trial->forecast.storyline->named;
    for (int replaces_named = 0; replaces_named <= 1; replaces_named++) {
        for (uint32_t i = 0; i < step->picks.count; i++) {
            Pick pick = step->picks.items[i];
            if (array_has_id(named, pick.object) == replaces_named &&
                try_without(trial, step, pick)) {
                return true;
            }
        }
    }
    return false;
}

static bool try_step(Trial *trial, StoryStep *step, Cure cure)
{
    if (cure < CURE_DROP_OR_REFILL || step->is_under_way) {
        return forecast_try(&trial->forecast, step, NONE);
    }
    picks_exchange(&step->picks, &trial->lost, &trial->stand_ins);
    return forecast_try_loosely(&trial->forecast, step) ||
           (cure == CURE_RECAST && recast(trial, step));
}

// Plays the steps but for the one at `left_out`, and keeps what comes of them if it works.
static bool try_steps(Storyline *storyline, StorySteps *steps, uint32_t left_out, Cure cure)
{
    Trial trial;
    forecast_begin(&trial.forecast, storyline);
    trial.lost.count = trial.stand_ins.count = 0;
    StorySteps kept = {0};
    bool works = true;
    for (uint32_t place = 0; works && place < steps->count; place++) {
        StoryStep step = steps->items[place];
        if (place != left_out && try_step(&trial, &step, cure)) {
            forecast_pass(&trial.forecast, &step);
            ARRAY_PUSH(&kept, step);
        } else {
            works = step.is_planned && cure != CURE_NONE;
        }
    }
    works = works && !forecast_judge_goal(&trial.forecast);
    if (works) {
        story_steps_copy(steps, &kept);
    }
    ARRAY_FREE(&kept);
    forecast_free(&trial.forecast);
    return works;
}

bool fixes_works(Storyline *storyline, StorySteps *steps)
{
    return try_steps(storyline, steps, NONE, CURE_NONE);
}

bool fixes_adopt(Storyline *storyline, StorySteps *steps, StorySteps *changed)
{
    bool works = fixes_works(storyline, changed);
    if (works) {
        story_steps_copy(steps, changed);
    }
    ARRAY_FREE(changed);
    return works;
}

bool fixes_drop_broken(Storyline *storyline, StorySteps *steps)
{
    return try_steps(storyline, steps, NONE, CURE_DROP_OR_REFILL);
}

bool fixes_recast(Storyline *storyline, StorySteps *steps)
{
    return try_steps(storyline, steps, NONE, CURE_RECAST);
}

// Leaving out a step also drops those that rest on it, so a needless there-and-back goes too.
void fixes_prune(Storyline *storyline, StorySteps *steps)
{
    for (uint32_t place = 0; place < steps->count;) {
        bool is_dropped =
            steps->items[place].is_planned && try_steps(storyline, steps, place, CURE_DROP);
        place = is_dropped ? 0 : place + 1;
    }
}

void fixes_loosen(Storyline *storyline, StorySteps *steps)
{
    StorySteps loose = {0};
    story_steps_copy(&loose, steps);
    ARRAY_EACH (StoryStep, step, &loose) {
        if (!step->is_planned) {
            step->picks = (Picks){0};
            step->is_firm = false;
        }
    }
    fixes_adopt(storyline, steps, &loose);
}

static bool has_telling_cast(const Model *model, const StoryStep *step)
{
    uint64_t telling = event_changed_slots(&model->events[step->order.event]);
    for (uint32_t i = 0; i < step->order.binding_count; i++) {
        const Binding *binding = &step->order.bindings[i];
        telling |= binding->variable == NONE ? 0 : slot_bit(binding->slot);
    }
    uint64_t picked = 0;
    for (uint32_t i = 0; i < step->picks.count; i++) {
        picked |= slot_bit(step->picks.items[i].slot);
    }
    return telling & picked;
}

// If not, the step had better wait for whoever will do first.
static bool are_picks_ready(const Storyline *storyline, const StoryStep *step)
{
    Cast cast;
    story_step_cast(step, storyline->scene, NULL, &cast);
    picks_put(&step->picks, &cast);
    Reading reading = cast_reading(&cast, storyline->scene);
    bool is_ready = !cast_open_roles(&cast) && evaluate_condition(&reading, &cast.tree->pre);
    for (uint32_t i = 0; is_ready && i < step->picks.count; i++) {
        Pick pick = step->picks.items[i];
        is_ready = cast.tree->slots[pick.slot].is_passive ||
                   scheduler_can_take(storyline->scheduler, &storyline->proposal, pick.object);
    }
    return is_ready;
}

bool fixes_cast_due(Storyline *storyline, StorySteps *steps)
{
    bool has_cast = false;
    for (uint32_t place = 0; place < steps->count; place++) {
        const StoryStep *step = &steps->items[place];
        if (step->depth > 0 || step->is_firm || step->has_had_turn ||
            !has_telling_cast(storyline->scene->model, step)) {
            continue;
        }
        Picks foreseen = step->picks;
        steps->items[place].picks = (Picks){0};
        if (!fixes_works(storyline, steps)) {
            steps->items[place].picks = foreseen;
        }
        steps->items[place].is_firm = are_picks_ready(storyline, &steps->items[place]);
        has_cast = true;
    }
    return has_cast;
}
