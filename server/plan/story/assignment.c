#include "plan/story/assignment.h"

#include "plan/story/fixes.h"
#include "plan/story/forecast.h"

static ObjectId find_principal(const Forecast *forecast)
{
    const Storyline *storyline = forecast->storyline;
    for (CastWalk walk = cast_walk(forecast->cast.tree, forecast_reading(forecast));
         cast_next_controlled(&walk);) {
        if (model_is_actor(storyline->scene->model, walk.object) &&
            array_has_id(&storyline->named, walk.object)) {
            return walk.object;
        }
    }
    return NONE;
}

// The principal of the first step that could not do without the one at `place`, or NONE.
static ObjectId find_served(Storyline *storyline, const StorySteps *steps, uint32_t place)
{
    Forecast forecast;
    forecast_begin(&forecast, storyline);
    ObjectId served = NONE;
    for (uint32_t i = 0; i < steps->count; i++) {
        StoryStep step = steps->items[i];
        if (!forecast_try(&forecast, &step, NONE)) {
            served = find_principal(&forecast);
            break;
        }
        if (i != place) {
            forecast_pass(&forecast, &step);
        }
    }
    forecast_free(&forecast);
    return served;
}

// With NONE, the role is left to be filled as any open one is.
static bool try_actor(Storyline *storyline, StorySteps *steps, uint32_t place, uint32_t nth,
                      ObjectId actor)
{
    Picks *picks = &steps->items[place].picks;
    Picks before = *picks;
    if (actor == NONE) {
        *picks = picks_without(picks, picks->items[nth].slot);
    } else {
        picks->items[nth].object = actor;
    }
    bool works = fixes_works(storyline, steps);
    if (!works) {
        *picks = before;
    }
    return works;
}

// A principal gets only one, so that the rest can be done at the same time.
static void assign(Storyline *storyline, StorySteps *steps, uint32_t place, uint32_t nth,
                   IdArray *laden)
{
    try_actor(storyline, steps, place, nth, NONE);
    ObjectId served = find_served(storyline, steps, place);
    if (served != NONE && served != steps->items[place].picks.items[nth].object &&
        !array_has_id(laden, served) && try_actor(storyline, steps, place, nth, served)) {
        ARRAY_PUSH(laden, served);
        array_sort_ids(laden);
    }
}

void assignment_improve(Storyline *storyline, StorySteps *steps)
{
    const Model *model = storyline->scene->model;
    IdArray laden = {0};
    for (uint32_t place = 0; place < steps->count; place++) {
        for (uint32_t nth = 0; nth < steps->items[place].picks.count; nth++) {
            const StoryStep *step = &steps->items[place];
            Pick pick = step->picks.items[nth];
            const Slot *role = &model_event_tree(model, step->order.event)->slots[pick.slot];
            if (step->id == NONE && !role->is_group && !role->is_passive &&
                model_is_actor(model, pick.object) &&
                !(event_changed_slots(&model->events[step->order.event]) & slot_bit(pick.slot))) {
                assign(storyline, steps, place, nth, &laden);
            }
        }
    }
    ARRAY_FREE(&laden);
}
