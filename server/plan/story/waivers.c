#include "plan/story/waivers.h"

#include "plan/story/precedence.h"

const Waiver *waivers_find(const Waivers *waivers, uint32_t step)
{
    ARRAY_EACH (const Waiver, waiver, waivers) {
        if (waiver->step == step) {
            return waiver;
        }
    }
    return NULL;
}

const Waiver *waivers_impasse(const Waivers *waivers)
{
    ARRAY_EACH (const Waiver, waiver, waivers) {
        if (waiver->excuse != EXCUSE_UNASKED) {
            return waiver;
        }
    }
    return NULL;
}

static void waive_step(StoryStep *step)
{
    step->is_waived = true;
    step->is_firm = false;
    step->picks = (Picks){0};
}

// The story will not get past this step, so nothing is prepared for what comes after it.
static void waive_sequel(Storyline *storyline, uint32_t place)
{
    StoryStep *steps = storyline->steps.items;
    bool *is_cut_off = ARENA_NEW(&storyline->arena, bool, storyline->steps.count);
    BitMatrix before = precedence_of(&storyline->steps, &storyline->arena);
    is_cut_off[place] = true;
    for (uint32_t later = place + 1; later < storyline->steps.count; later++) {
        for (uint32_t earlier = place; earlier < later && !is_cut_off[later]; earlier++) {
            is_cut_off[later] =
                is_cut_off[earlier] && bitset_has(bit_matrix_row(before, later), earlier);
        }
        if (is_cut_off[later]) {
            waive_step(&steps[later]);
        }
    }
    storyline->is_goal_waived = true;
}

// Returns false if the waiver is over, because its step has started.
static bool apply(const Waiver *waiver, Storyline *storyline)
{
    if (waiver->step == STEP_OF_GOAL) {
        storyline->is_goal_waived = true;
        return true;
    }
    for (uint32_t place = 0; place < storyline->steps.count; place++) {
        StoryStep *step = &storyline->steps.items[place];
        if (step->id == waiver->step && !step->is_under_way) {
            waive_step(step);
            if (waiver->excuse != EXCUSE_UNASKED) {
                waive_sequel(storyline, place);
            }
            return true;
        }
    }
    return false;
}

void waivers_apply(Waivers *waivers, Storyline *storyline)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waivers->count; i++) {
        if (apply(&waivers->items[i], storyline)) {
            waivers->items[kept++] = waivers->items[i];
        }
    }
    waivers->count = kept;
}

static bool may_go_unplayed(const StoryStep *step)
{
    return step->on_fail == ON_FAIL_SKIP || step->ends_with.count > 0;
}

void waivers_add(Waivers *waivers, Storyline *storyline, uint32_t id, Excuse excuse,
                 const char *why)
{
    uint32_t place = story_steps_find(&storyline->steps, id);
    bool is_skipped = place != NONE && may_go_unplayed(&storyline->steps.items[place]);
    Waiver waiver = {id, is_skipped ? EXCUSE_UNASKED : excuse};
    text_copy_fitting(waiver.why, sizeof waiver.why, why);
    ARRAY_PUSH(waivers, waiver);
    waivers_apply(waivers, storyline);
}
