#include "plan/story/errands.h"

#include "plan/story/forecast.h"
#include "plan/story/patching.h"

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
    bool works = patching_works(storyline, steps);
    if (!works) {
        *picks = before;
    }
    return works;
}

void errands_assign(Storyline *storyline, StorySteps *steps)
{
    const Model *model = storyline->scene->model;
    for (uint32_t place = 0; place < steps->count; place++) {
        for (uint32_t i = 0; steps->items[place].id == NONE && i < steps->items[place].picks.count;
             i++) {
            const StoryStep *step = &steps->items[place];
            Pick pick = step->picks.items[i];
            const Slot *role = &model_event_tree(model, step->order.event)->slots[pick.slot];
            if (role->is_group || role->is_passive || !model_is_actor(model, pick.object)) {
                continue;
            }
            ObjectId served = find_served(storyline, steps, place);
            if (served == NONE || !try_actor(storyline, steps, place, i, served)) {
                try_actor(storyline, steps, place, i, NONE);
            }
        }
    }
}
