#include "plan/story/forecast.h"

#include "logic/effects.h"
#include "logic/evaluate.h"

// Someone this much further off is better than waiting for one who has another step to play.
#define ENGAGED_RELUCTANCE_M 50.0f

typedef struct {
    const Forecast *forecast;
    ObjectId barred;
} Audition;

void forecast_begin(Forecast *forecast, Storyline *storyline)
{
    forecast->storyline = storyline;
    forecast->supposition = (Supposition){.trust = TRUST_ALL};
    forecast->variables = forecast->engaged = (IdArray){0};
    forecast->beat = NONE;
    array_pad_ids(&forecast->variables, storyline->variable_count);
}

void forecast_free(Forecast *forecast)
{
    ARRAY_FREE(&forecast->supposition.changes);
    ARRAY_FREE(&forecast->variables);
    ARRAY_FREE(&forecast->engaged);
}

Reading forecast_reading(const Forecast *forecast)
{
    return (Reading){forecast->storyline->scene, forecast->cast.slots, forecast->cast.members,
                     .supposition = &forecast->supposition};
}

static float reluctance(const void *context, ObjectId object, bool is_controlled)
{
    const Audition *audition = context;
    const Forecast *forecast = audition->forecast;
    float reluctance_m = storyline_reluctance(forecast->storyline, object, is_controlled);
    ARRAY_EACH (const ObjectId, named, &forecast->variables) {
        reluctance_m = *named == object ? fmaxf(reluctance_m, BILLED_RELUCTANCE_M) : reluctance_m;
    }
    ARRAY_EACH (const ObjectId, engaged, &forecast->engaged) {
        reluctance_m += *engaged == object ? ENGAGED_RELUCTANCE_M : 0;
    }
    return object == audition->barred ? INFINITY : reluctance_m;
}

static Casting casting_of(const Forecast *forecast, const Audition *audition)
{
    const Storyline *storyline = forecast->storyline;
    return (Casting){storyline->scene, storyline->scheduler->scratch, reluctance, audition,
                     .supposition = &forecast->supposition};
}

// Those whose circumstances are right already make the better cast.
static bool fill(Forecast *forecast, ObjectId barred)
{
    Audition audition = {forecast, barred};
    Casting casting = casting_of(forecast, &audition);
    if (cast_open_roles(&forecast->cast)) {
        storyline_count_pass(forecast->storyline);
        Trust trust = forecast->supposition.trust;
        forecast->supposition.trust = TRUST_NONE;
        bool is_filled = casting_fill(&casting, &forecast->cast);
        forecast->supposition.trust = trust;
        if (is_filled) {
            return true;
        }
    }
    return casting_fill(&casting, &forecast->cast);
}

// The first pick whom the story cannot have, or NONE.
static ObjectId find_lost(const Forecast *forecast, const StoryStep *step)
{
    for (uint32_t i = 0; i < step->picks.count; i++) {
        Pick pick = step->picks.items[i];
        bool is_controlled = !forecast->cast.tree->slots[pick.slot].is_passive;
        if (!storyline_can_use(forecast->storyline, pick.object, is_controlled)) {
            return pick.object;
        }
    }
    return NONE;
}

static const Ban *find_ban(const Storyline *storyline, const StoryStep *step)
{
    ARRAY_EACH (const Ban, ban, storyline->bans) {
        if (step->is_planned && ban->event == step->order.event &&
            (ban->bars_any_cast || picks_are_same(&ban->picks, &step->picks))) {
            return ban;
        }
    }
    return NULL;
}

// A group that does not fit is left out whole, and so stays open.
static Picks take_picks(const Forecast *forecast, uint64_t slots)
{
    Reading reading = forecast_reading(forecast);
    Picks picks = {0};
    for (; slots; slots &= slots - 1) {
        uint32_t slot = (uint32_t)__builtin_ctzll(slots);
        Objects objects = reading_objects(&reading, &reading.slots[slot]);
        bool has_room = picks.count + objects.count <= LIMIT_PICKS;
        for (uint32_t i = 0; has_room && i < objects.count; i++) {
            picks.items[picks.count++] = (Pick){slot, objects.items[i].id};
        }
    }
    return picks;
}

bool forecast_try(Forecast *forecast, StoryStep *step, ObjectId barred)
{
    if (!step->is_planned && step->beat != forecast->beat) {
        forecast->beat = step->beat;
        forecast->engaged.count = 0;
    }
    forecast->supposition.trust = story_step_trust(step);
    Cast *cast = &forecast->cast;
    story_step_cast(step, forecast->storyline->scene, forecast->variables.items, cast);
    uint64_t open = cast_open_roles(cast);
    picks_put(&step->picks, cast);
    if (step->is_under_way || step->is_waived) {
        return true;
    }
    step->picks = take_picks(forecast, open);
    Text why = {0};
    bool is_sound = cast_is_sound(cast, forecast->storyline->scene, &why);
    ARRAY_FREE(&why);
    if (!is_sound || find_lost(forecast, step) != NONE || !fill(forecast, barred)) {
        return false;
    }
    step->picks = take_picks(forecast, open);
    return !find_ban(forecast->storyline, step);
}

bool forecast_try_loosely(Forecast *forecast, StoryStep *step)
{
    if (forecast_try(forecast, step, NONE)) {
        return true;
    }
    if (step->is_firm || step->picks.count == 0) {
        return false;
    }
    step->picks = (Picks){0};
    return forecast_try(forecast, step, NONE);
}

void forecast_explain(Forecast *forecast, const StoryStep *step, Text *why)
{
    const Storyline *storyline = forecast->storyline;
    ObjectId lost = find_lost(forecast, step);
    const Ban *ban = find_ban(storyline, step);
    if (lost != NONE) {
        storyline_explain_lost(storyline, lost, why);
    } else if (ban) {
        text_printf(why, "%s", ban->why);
    } else if (cast_is_sound(&forecast->cast, storyline->scene, why)) {
        Audition audition = {forecast, NONE};
        Casting casting = casting_of(forecast, &audition);
        casting_explain(&casting, &forecast->cast, why);
    }
}

void forecast_pass(Forecast *forecast, const StoryStep *step)
{
    for (uint32_t i = 0; i < step->order.binding_count; i++) {
        const Binding *binding = &step->order.bindings[i];
        Value value = forecast->cast.slots[binding->slot];
        if (binding->variable != NONE && value.kind == VALUE_OBJECT) {
            forecast->variables.items[binding->variable] = value.id;
        }
    }
    for (uint32_t i = 0; i < step->picks.count; i++) {
        ARRAY_PUSH(&forecast->engaged, step->picks.items[i].object);
    }
    forecast->supposition.trust = TRUST_ALL;
    if (story_step_is_skipped(step)) {
        return;
    }
    const Scene *scene = forecast->storyline->scene;
    const Event *event = &scene->model->events[step->order.event];
    Reading reading = forecast_reading(forecast);
    FactChanges changes = {0};
    for (uint32_t i = 0; i < event->post_count; i++) {
        effects_list(&reading, &event->post[i], &changes);
    }
    ARRAY_EACH (const FactChange, change, &changes) {
        supposition_set(&forecast->supposition, &scene->world.facts, change->fact,
                        change_result(*change, reading_fact(&reading, change->fact)));
    }
    ARRAY_FREE(&changes);
}

const Clause *forecast_judge_goal(const Forecast *forecast)
{
    const Storyline *storyline = forecast->storyline;
    Reading reading = forecast_reading(forecast);
    return storyline->is_goal_waived ? NULL : evaluate_first_false(&reading, &storyline->goal);
}
