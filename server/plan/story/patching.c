#include "plan/story/patching.h"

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

void patching_check(Storyline *storyline, StorySteps *steps, Lapses *lapses)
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
    if (cure < CURE_DROP_OR_REFILL) {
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

bool patching_works(Storyline *storyline, StorySteps *steps)
{
    return try_steps(storyline, steps, NONE, CURE_NONE);
}

bool patching_adopt(Storyline *storyline, StorySteps *steps, StorySteps *changed)
{
    bool works = patching_works(storyline, changed);
    if (works) {
        story_steps_copy(steps, changed);
    }
    ARRAY_FREE(changed);
    return works;
}

bool patching_drop_broken(Storyline *storyline, StorySteps *steps)
{
    return try_steps(storyline, steps, NONE, CURE_DROP_OR_REFILL);
}

bool patching_recast(Storyline *storyline, StorySteps *steps)
{
    return try_steps(storyline, steps, NONE, CURE_RECAST);
}

// Leaving out a step also drops those that rest on it, so a needless there-and-back goes too.
void patching_prune(Storyline *storyline, StorySteps *steps)
{
    for (uint32_t place = 0; place < steps->count;) {
        bool is_dropped =
            steps->items[place].is_planned && try_steps(storyline, steps, place, CURE_DROP);
        place = is_dropped ? 0 : place + 1;
    }
}

void patching_loosen(Storyline *storyline, StorySteps *steps)
{
    StorySteps loose = {0};
    story_steps_copy(&loose, steps);
    ARRAY_EACH (StoryStep, step, &loose) {
        if (!step->is_planned) {
            step->picks = (Picks){0};
            step->is_firm = false;
        }
    }
    patching_adopt(storyline, steps, &loose);
}

static bool is_about_to_cast_name(const StorySteps *steps, uint32_t place)
{
    const StoryStep *step = &steps->items[place];
    bool has_name = false;
    for (uint32_t i = 0; i < step->order.binding_count; i++) {
        has_name |= step->order.bindings[i].variable != NONE;
    }
    for (uint32_t earlier = 0; has_name && earlier < place; earlier++) {
        if (story_step_precedes(&steps->items[earlier], step)) {
            return false;
        }
    }
    return has_name && !step->is_firm && step->picks.count > 0;
}

void patching_cast_names(Storyline *storyline, StorySteps *steps)
{
    for (uint32_t place = 0; place < steps->count; place++) {
        if (is_about_to_cast_name(steps, place)) {
            Picks foreseen = steps->items[place].picks;
            steps->items[place].picks = (Picks){0};
            if (!patching_works(storyline, steps)) {
                steps->items[place].picks = foreseen;
            }
            steps->items[place].is_firm = true;
        }
    }
}
