#include "plan/story/adoption.h"

#include "plan/story/assignment.h"
#include "plan/story/fixes.h"
#include "plan/story/precedence.h"
#include "plan/story/seating.h"

#include <ctype.h>

enum {
    // Leaves room for a number within LIMIT_NAME_BYTES.
    MOST_STEM_BYTES = 200
};

static void add_move(const Storyline *storyline, const Formulation *formulation, const Move *move,
                     StorySteps *steps)
{
    const PosedOption *option = &formulation->options.items[move->schema];
    StoryStep step = {NONE, .order = {option->event}, .beat = NONE, .is_planned = true};
    if (option->step != NONE) {
        // It may have ended while the search went on.
        uint32_t place = story_steps_find(&storyline->steps, option->step);
        if (place == NONE) {
            return;
        }
        step = storyline->steps.items[place];
    }
    if (option->role_count > 0 && !step.is_under_way &&
        (option->step == NONE || !step.is_planned)) {
        step.picks = formulation_picks(formulation, move);
    }
    step.is_firm = step.is_planned || option->role_count > 0;
    if (option->event != NONE) {
        ARRAY_PUSH(steps, step);
    }
}

static void match_old_steps(const Storyline *storyline, StorySteps *steps, bool needs_same_cast)
{
    ARRAY_EACH (StoryStep, step, steps) {
        ARRAY_EACH (const StoryStep, old, &storyline->steps) {
            if (step->id == NONE && old->is_planned && old->order.event == step->order.event &&
                (!needs_same_cast || picks_are_same(&old->picks, &step->picks)) &&
                story_steps_find(steps, old->id) == NONE) {
                step->id = old->id;
                step->name = old->name;
            }
        }
    }
}

static bool try_old_cast(Storyline *storyline, StorySteps *steps, uint32_t place,
                         const StoryStep *old, bool is_throughout)
{
    Picks replaced = steps->items[place].picks;
    StorySteps changed = {0};
    story_steps_copy(&changed, steps);
    for (uint32_t i = 0; i < changed.count; i++) {
        if (i == place || (is_throughout && changed.items[i].id == NONE)) {
            picks_exchange(&changed.items[i].picks, &replaced, &old->picks);
        }
    }
    return fixes_adopt(storyline, steps, &changed);
}

// Of casts that do equally well, the one that viewers have been shown wins.
static void restore_old_casts(Storyline *storyline, StorySteps *steps)
{
    for (uint32_t place = 0; place < steps->count; place++) {
        match_old_steps(storyline, steps, true);
        ARRAY_EACH (const StoryStep, old, &storyline->steps) {
            const StoryStep *step = &steps->items[place];
            bool is_rival =
                step->id == NONE && old->is_planned && old->order.event == step->order.event &&
                old->picks.count == step->picks.count && story_steps_find(steps, old->id) == NONE;
            if (is_rival && (try_old_cast(storyline, steps, place, old, false) ||
                             try_old_cast(storyline, steps, place, old, true))) {
                break;
            }
        }
    }
    match_old_steps(storyline, steps, true);
}

bool adoption_take(Storyline *storyline, const Formulation *formulation, const Moves *moves)
{
    StorySteps steps = {0};
    ARRAY_EACH (const Move, move, moves) {
        add_move(storyline, formulation, move, &steps);
    }
    ARRAY_EACH (const StoryStep, step, &storyline->steps) {
        if ((!step->is_planned || step->is_under_way) &&
            story_steps_find(&steps, step->id) == NONE) {
            ARRAY_PUSH(&steps, *step);
        }
    }
    precedence_sort(&steps, &storyline->arena);
    bool is_taken = fixes_works(storyline, &steps);
    if (is_taken) {
        fixes_prune(storyline, &steps);
        restore_old_casts(storyline, &steps);
        assignment_improve(storyline, &steps);
        seating_arrange(storyline, &steps);
        fixes_loosen(storyline, &steps);
        match_old_steps(storyline, &steps, true);
        match_old_steps(storyline, &steps, false);
        story_steps_copy(&storyline->steps, &steps);
    }
    ARRAY_FREE(&steps);
    return is_taken;
}

// `OpenDoor` gives `open_door`, and then `open_door_2`.
static const char *coin_name(Storyline *storyline, EventId event)
{
    char event_name[MOST_STEM_BYTES / 2];
    text_copy_fitting(event_name, sizeof event_name,
                      names_get(&storyline->scene->model->event_names, event));
    char stem[MOST_STEM_BYTES] = {0};
    char *end = stem;
    for (const char *at = event_name; *at; at++) {
        if (at > event_name && isupper((unsigned char)*at) && islower((unsigned char)at[-1])) {
            *end++ = '_';
        }
        *end++ = (char)tolower((unsigned char)*at);
    }
    const char *name = arena_strdup(&storyline->arena, stem);
    for (uint32_t number = 2; names_find(&storyline->step_names, name) != NONE; number++) {
        name = arena_printf(&storyline->arena, "%s_%u", stem, number);
    }
    names_add(&storyline->step_names, name);
    return name;
}

static bool is_spoken_for(const Storyline *storyline, ObjectId object)
{
    ARRAY_EACH (const StoryStep, step, &storyline->steps) {
        for (uint32_t i = 0; step->is_planned && i < step->picks.count; i++) {
            if (step->picks.items[i].object == object) {
                return true;
            }
        }
    }
    return false;
}

void adoption_finish(Storyline *storyline)
{
    ARRAY_EACH (StoryStep, step, &storyline->steps) {
        step->name = step->name ? step->name : coin_name(storyline, step->order.event);
        for (uint32_t i = 0; i < step->picks.count; i++) {
            step->is_firm |= is_spoken_for(storyline, step->picks.items[i].object);
        }
    }
}
