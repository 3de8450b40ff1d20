#include "plan/story/repair.h"

#include "plan/story/adoption.h"
#include "plan/story/fixes.h"
#include "plan/story/impasse.h"
#include "plan/story/links.h"
#include "plan/story/shortcut.h"

enum {
    BRIDGE_EFFORT = 3000,
    FIRST_POLISH_EFFORT = 100000,
    // A repair is wanted in the tick of the change.
    LATER_POLISH_EFFORT = 1500,
};

void repair_enter(Repair *repair, Ledger *ledger)
{
    LEDGER_VALUE(ledger, &repair->head);
    formulation_enter(&repair->formulation, ledger);
    LEDGER_ARRAY(ledger, &repair->waivers);
}

void repair_drop_solver(Repair *repair)
{
    solver_free(repair->solver);
    repair->solver = NULL;
}

static void end_search(Repair *repair)
{
    repair_drop_solver(repair);
    formulation_free(&repair->formulation);
    repair->head.is_searching = false;
}

void repair_free(Repair *repair)
{
    end_search(repair);
    ARRAY_FREE(&repair->waivers);
    repair->head = (RepairHead){0};
}

void repair_begin(Repair *repair, Occasion occasion, uint64_t most_effort)
{
    end_search(repair);
    repair->head = (RepairHead){
        .most_effort = most_effort, .occasion = occasion, .broken_step = NONE, .hoped_step = NONE};
}

void repair_hope(Repair *repair, uint64_t most_effort)
{
    const Waiver *impasse = waivers_impasse(&repair->waivers);
    repair_begin(repair, OCCASION_PROGRESS, most_effort);
    repair->head.is_hoping = true;
    repair->head.hoped_step = impasse ? impasse->step : NONE;
    repair->waivers.count = 0;
}

// Waives the first thing that the author's own steps leave lacking, if there is any.
static void waive_first_lapse(Repair *repair, Storyline *storyline, Excuse excuse)
{
    StorySteps authored = {0};
    story_steps_copy(&authored, &storyline->steps);
    story_steps_drop_planned(&authored);
    Lapses lapses = {0};
    fixes_check(storyline, &authored, &lapses);
    if (lapses.count > 0) {
        Lapse lapse = lapses.items[0];
        const char *why =
            arena_printf(&storyline->arena, "%s, and %s", lapse.why,
                         excuse == EXCUSE_IMPOSSIBLE
                             ? "every way to mend that spoils something else that the story needs"
                             : "the search for a plan ran out of budget");
        uint32_t id = lapse.place == NONE ? STEP_OF_GOAL : authored.items[lapse.place].id;
        waivers_add(&repair->waivers, storyline, id, excuse, why);
    } else {
        story_steps_copy(&storyline->steps, &authored);
    }
    ARRAY_FREE(&lapses);
    ARRAY_FREE(&authored);
}

static void note_cause(Repair *repair, const Storyline *storyline, Lapse lapse)
{
    RepairHead *head = &repair->head;
    if (head->broken_step != NONE) {
        return;
    }
    const StoryStep *step = lapse.place == NONE ? NULL : &storyline->steps.items[lapse.place];
    Text cause = {0};
    if (step) {
        text_printf(&cause, "step '%s': ", step->name);
    } else {
        text_printf(&cause, "the goal: ");
    }
    head->broken_step = step ? step->id : STEP_OF_GOAL;
    head->cause_start = cause.count;
    text_printf(&cause, "%s", lapse.why);
    text_copy_fitting(head->cause, sizeof head->cause, text_string(&cause));
    ARRAY_FREE(&cause);
}

// Lists what is wrong, but for the steps whose authors would rather have them fail than mended.
static void check(Repair *repair, Storyline *storyline, Lapses *lapses)
{
    for (bool has_waived = true; has_waived;) {
        has_waived = false;
        lapses->count = 0;
        fixes_check(storyline, &storyline->steps, lapses);
        for (uint32_t i = 0; i < lapses->count && repair->head.occasion != OCCASION_START; i++) {
            Lapse lapse = lapses->items[i];
            const StoryStep *step =
                lapse.place == NONE ? NULL : &storyline->steps.items[lapse.place];
            if (step && step->on_fail != ON_FAIL_REPAIR && step->id != repair->head.hoped_step) {
                note_cause(repair, storyline, lapse);
                waivers_add(&repair->waivers, storyline, step->id, EXCUSE_UNASKED, lapse.why);
                has_waived = true;
            }
        }
    }
}

// A bridge keeps the planner's steps that are not broken themselves; any other search, none.
static StorySteps steps_to_keep(const Repair *repair, Storyline *storyline)
{
    StorySteps steps = {0};
    story_steps_copy(&steps, &storyline->steps);
    if (repair->head.remedy != REMEDY_BRIDGE) {
        story_steps_drop_planned(&steps);
        return steps;
    }
    Lapses lapses = {0};
    fixes_check(storyline, &steps, &lapses);
    for (uint32_t i = lapses.count; i-- > 0;) {
        uint32_t place = lapses.items[i].place;
        if (place != NONE && steps.items[place].is_planned) {
            ARRAY_REMOVE(&steps, place);
        }
    }
    ARRAY_FREE(&lapses);
    return steps;
}

static void start_search(Repair *repair, Storyline *storyline, Remedy remedy, SearchRound round)
{
    RepairHead *head = &repair->head;
    end_search(repair);
    if (head->effort >= head->most_effort) {
        waive_first_lapse(repair, storyline, EXCUSE_OUT_OF_BUDGET);
        return;
    }
    head->remedy = remedy;
    head->round = round;
    head->is_searching = true;
    head->search_effort = 0;
    Breadth breadth = widening_breadth(round);
    breadth.trust = (Trust)head->trust;
    StorySteps kept = steps_to_keep(repair, storyline);
    formulation_pose(&repair->formulation, storyline, &kept, breadth);
    ARRAY_FREE(&kept);
    head->search_limit =
        remedy == REMEDY_BRIDGE
            ? BRIDGE_EFFORT
            : widening_share(round, repair->formulation.coverage, head->most_effort - head->effort);
}

static bool has_planned_steps(const Storyline *storyline)
{
    ARRAY_EACH (const StoryStep, step, &storyline->steps) {
        if (step->is_planned) {
            return true;
        }
    }
    return false;
}

// Returns whether the storyline works now. If not, a search has been started or given up.
static bool try_without_search(Repair *repair, Storyline *storyline)
{
    Lapses lapses = {0};
    check(repair, storyline, &lapses);
    bool works = lapses.count == 0;
    if (!works) {
        note_cause(repair, storyline, lapses.items[0]);
    }
    ARRAY_FREE(&lapses);
    if (works || fixes_drop_broken(storyline, &storyline->steps)) {
        repair->head.remedy = REMEDY_DROP;
        return true;
    }
    if (fixes_recast(storyline, &storyline->steps)) {
        repair->head.remedy = REMEDY_RECAST;
        return true;
    }
    // DPOP does its own bridging.
    bool bridges = has_planned_steps(storyline) && storyline->method != METHOD_DPOP;
    start_search(repair, storyline, bridges ? REMEDY_BRIDGE : REMEDY_AFRESH,
                 bridges ? SEARCH_ROUND_BRIEF : SEARCH_ROUND_FIRST);
    return false;
}

// An authored one that changes no state, and so may be there to move someone.
static bool has_step_to_play(const Storyline *storyline)
{
    const Model *model = storyline->scene->model;
    ARRAY_EACH (const StoryStep, step, &storyline->steps) {
        if (!step->is_planned && !step->is_waived &&
            model->events[step->order.event].post_count == 0) {
            return true;
        }
    }
    return false;
}

static void declare_impossible(Repair *repair, Storyline *storyline, const Solution *solution)
{
    // The author's steps may yet bring about a circumstance that an added step needs.
    if (repair->head.trust == TRUST_NONE &&
        impasse_is_circumstance(storyline, &repair->formulation, solution) &&
        has_step_to_play(storyline)) {
        repair->head.trust = TRUST_ALL;
        start_search(repair, storyline, REMEDY_AFRESH, SEARCH_ROUND_FIRST);
        return;
    }
    Text why = {0};
    uint32_t id = impasse_explain(storyline, &repair->formulation, solution, &why);
    const Bans *bans = storyline->bans;
    if (bans->count > 0) {
        text_printf(&why, "; %s", bans->items[bans->count - 1].why);
    }
    end_search(repair);
    if (id == NONE || waivers_find(&repair->waivers, id)) {
        waive_first_lapse(repair, storyline, EXCUSE_IMPOSSIBLE);
    } else {
        waivers_add(&repair->waivers, storyline, id, EXCUSE_IMPOSSIBLE, text_string(&why));
    }
    ARRAY_FREE(&why);
}

// Returns whether the storyline works now.
static bool heed_answer(Repair *repair, Storyline *storyline, const Solution *solution)
{
    SearchRound round = repair->head.round;
    Coverage coverage = repair->formulation.coverage;
    if (solution->answer == ANSWER_PLAN && widening_is_strict(round, coverage) &&
        adoption_take(storyline, &repair->formulation, &solution->moves)) {
        end_search(repair);
        return true;
    }
    if (repair->head.remedy == REMEDY_BRIDGE) {
        start_search(repair, storyline, REMEDY_AFRESH, SEARCH_ROUND_FIRST);
    } else if (widening_proves_impossible(round, coverage, solution)) {
        declare_impossible(repair, storyline, solution);
    } else if (widening_advance(&round, coverage, solution)) {
        start_search(repair, storyline, REMEDY_AFRESH, round);
    } else {
        end_search(repair);
        waive_first_lapse(repair, storyline, EXCUSE_OUT_OF_BUDGET);
    }
    return false;
}

static const Solution *search(Repair *repair, const Storyline *storyline, uint64_t effort)
{
    RepairHead *head = &repair->head;
    if (!repair->solver) {
        uint64_t polish =
            head->occasion == OCCASION_START ? FIRST_POLISH_EFFORT : LATER_POLISH_EFFORT;
        Budget budget = {storyline->method, head->search_limit,
                         widening_is_strict(head->round, repair->formulation.coverage) ? polish
                                                                                       : 0};
        repair->solver = solver_create(&repair->formulation.problem, budget);
    }
    const Solution *solution = solver_run(repair->solver, head->search_effort + effort);
    head->effort += solution->effort - head->search_effort;
    head->search_effort = solution->effort;
    return solution;
}

static void finish(Repair *repair, Storyline *storyline)
{
    RepairHead *head = &repair->head;
    uint32_t count = storyline->steps.count;
    fixes_prune(storyline, &storyline->steps);
    bool is_unchanged = head->broken_step == NONE && storyline->steps.count == count;
    if (head->occasion == OCCASION_MEDDLING && is_unchanged && has_planned_steps(storyline) &&
        shortcut_take(storyline, widening_breadth(SEARCH_ROUND_BRIEF),
                      (Budget){storyline->method, BRIDGE_EFFORT, LATER_POLISH_EFFORT})) {
        head->remedy = REMEDY_AFRESH;
    }
    adoption_finish(storyline);
    links_draw(storyline);
    if (fixes_cast_due(storyline, &storyline->steps)) {
        links_draw(storyline);
    }
    head->effort += storyline->effort;
}

bool repair_run(Repair *repair, Storyline *storyline, uint64_t effort)
{
    RepairHead *head = &repair->head;
    waivers_apply(&repair->waivers, storyline);
    uint64_t until = head->effort + effort;
    bool works = false;
    while (!works && (!head->is_searching || head->effort < until)) {
        if (head->is_searching) {
            const Solution *solution = search(repair, storyline, until - head->effort);
            works = solution->answer != ANSWER_PENDING && heed_answer(repair, storyline, solution);
        } else {
            works = try_without_search(repair, storyline);
        }
        head->effort += storyline->effort + storyline->steps.count;
        storyline->effort = 0;
    }
    if (works) {
        finish(repair, storyline);
    }
    return works;
}
