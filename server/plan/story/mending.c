#include "plan/story/mending.h"

#include "plan/story/adoption.h"
#include "plan/story/impasse.h"
#include "plan/story/links.h"
#include "plan/story/patching.h"
#include "plan/story/shortcut.h"

enum {
    BRIDGE_EFFORT = 3000,
    FIRST_POLISH_EFFORT = 100000,
    // A repair is wanted in the tick of the change.
    LATER_POLISH_EFFORT = 1500,
};

// Failing with a few of each kind proves little, so each round tries with more.
static const struct {
    Breadth breadth;
    uint32_t share; // it may take one in this many of the effort that is left
} rounds[] = {{{3, 20}, 100}, {{8, 40}, 8}, {{32, 64}, 2}, {{1000, 128}, 1}};

void mending_enter(Mending *mending, Ledger *ledger)
{
    LEDGER_VALUE(ledger, &mending->head);
    puzzle_enter(&mending->puzzle, ledger);
    LEDGER_ARRAY(ledger, &mending->waivers);
}

void mending_drop_solver(Mending *mending)
{
    solver_free(mending->solver);
    mending->solver = NULL;
}

static void end_search(Mending *mending)
{
    mending_drop_solver(mending);
    puzzle_free(&mending->puzzle);
    mending->head.is_searching = false;
}

void mending_free(Mending *mending)
{
    end_search(mending);
    ARRAY_FREE(&mending->waivers);
    mending->head = (MendingHead){0};
}

void mending_begin(Mending *mending, Occasion occasion, uint64_t most_effort)
{
    end_search(mending);
    mending->head =
        (MendingHead){.most_effort = most_effort, .occasion = occasion, .broken_step = NONE};
}

// Waives the first thing that the author's own steps leave lacking, if there is any.
static void waive_first_lapse(Mending *mending, Storyline *storyline, Excuse excuse)
{
    StorySteps authored = {0};
    story_steps_copy(&authored, &storyline->steps);
    story_steps_drop_planned(&authored);
    Lapses lapses = {0};
    patching_check(storyline, &authored, &lapses);
    if (lapses.count > 0) {
        Lapse lapse = lapses.items[0];
        const char *why = arena_printf(&storyline->arena, "%s, and %s", lapse.why,
                                       excuse == EXCUSE_IMPOSSIBLE
                                           ? "no plan mends that without spoiling something else"
                                           : "the search for a plan ran out of budget");
        uint32_t id = lapse.place == NONE ? STEP_OF_GOAL : authored.items[lapse.place].id;
        waivers_add(&mending->waivers, storyline, id, excuse, why);
    } else {
        story_steps_copy(&storyline->steps, &authored);
    }
    ARRAY_FREE(&lapses);
    ARRAY_FREE(&authored);
}

static void note_cause(Mending *mending, const Storyline *storyline, Lapse lapse)
{
    MendingHead *head = &mending->head;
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
static void check(Mending *mending, Storyline *storyline, Lapses *lapses)
{
    for (bool has_waived = true; has_waived;) {
        has_waived = false;
        lapses->count = 0;
        patching_check(storyline, &storyline->steps, lapses);
        for (uint32_t i = 0; i < lapses->count && mending->head.occasion != OCCASION_START; i++) {
            Lapse lapse = lapses->items[i];
            const StoryStep *step =
                lapse.place == NONE ? NULL : &storyline->steps.items[lapse.place];
            if (step && step->on_fail != ON_FAIL_REPAIR) {
                waivers_add(&mending->waivers, storyline, step->id, EXCUSE_UNASKED, lapse.why);
                has_waived = true;
            }
        }
    }
}

// A bridge keeps the planner's steps that are not broken themselves; any other search, none.
static StorySteps steps_to_keep(const Mending *mending, Storyline *storyline)
{
    StorySteps steps = {0};
    story_steps_copy(&steps, &storyline->steps);
    if (mending->head.remedy != REMEDY_BRIDGE) {
        story_steps_drop_planned(&steps);
        return steps;
    }
    Lapses lapses = {0};
    patching_check(storyline, &steps, &lapses);
    for (uint32_t i = lapses.count; i-- > 0;) {
        uint32_t place = lapses.items[i].place;
        if (place != NONE && steps.items[place].is_planned) {
            ARRAY_REMOVE(&steps, place);
        }
    }
    ARRAY_FREE(&lapses);
    return steps;
}

static void start_search(Mending *mending, Storyline *storyline, Remedy remedy, uint32_t round)
{
    MendingHead *head = &mending->head;
    end_search(mending);
    if (round == COUNT_OF(rounds) || head->effort >= head->most_effort) {
        waive_first_lapse(mending, storyline, EXCUSE_OUT_OF_BUDGET);
        return;
    }
    head->remedy = remedy;
    head->round = round;
    head->is_searching = true;
    head->search_effort = 0;
    Breadth breadth = rounds[round].breadth;
    breadth.is_lenient = head->is_lenient;
    StorySteps kept = steps_to_keep(mending, storyline);
    puzzle_pose(&mending->puzzle, storyline, &kept, breadth);
    ARRAY_FREE(&kept);
    Coverage coverage = mending->puzzle.coverage;
    bool is_widest = coverage.is_whole && (!coverage.lacks_amounts || head->is_lenient);
    uint64_t share = (head->most_effort - head->effort) / (is_widest ? 1 : rounds[round].share);
    head->search_limit = remedy == REMEDY_BRIDGE ? BRIDGE_EFFORT : share + 1;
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
static bool try_without_search(Mending *mending, Storyline *storyline)
{
    Lapses lapses = {0};
    check(mending, storyline, &lapses);
    bool works = lapses.count == 0;
    if (!works && mending->head.broken_step == NONE) {
        note_cause(mending, storyline, lapses.items[0]);
    }
    ARRAY_FREE(&lapses);
    if (works || patching_drop_broken(storyline, &storyline->steps)) {
        mending->head.remedy = REMEDY_DROP;
        return true;
    }
    if (patching_recast(storyline, &storyline->steps)) {
        mending->head.remedy = REMEDY_RECAST;
        return true;
    }
    // DPOP does its own bridging.
    bool bridges = has_planned_steps(storyline) && storyline->method != METHOD_DPOP;
    mending->head.is_lenient = false;
    start_search(mending, storyline, bridges ? REMEDY_BRIDGE : REMEDY_AFRESH, 0);
    return false;
}

static void declare_impossible(Mending *mending, Storyline *storyline, const Solution *solution)
{
    Text why = {0};
    uint32_t id = impasse_explain(storyline, &mending->puzzle, solution, &why);
    const Bans *bans = storyline->bans;
    if (bans->count > 0) {
        text_printf(&why, "; %s", bans->items[bans->count - 1].why);
    }
    end_search(mending);
    if (id == NONE || waivers_find(&mending->waivers, id)) {
        waive_first_lapse(mending, storyline, EXCUSE_IMPOSSIBLE);
    } else {
        waivers_add(&mending->waivers, storyline, id, EXCUSE_IMPOSSIBLE, text_string(&why));
    }
    ARRAY_FREE(&why);
}

// Returns whether the storyline works now.
static bool heed_answer(Mending *mending, Storyline *storyline, const Solution *solution)
{
    MendingHead *head = &mending->head;
    if (solution->answer == ANSWER_PLAN && !head->is_lenient &&
        adoption_take(storyline, &mending->puzzle, &solution->moves)) {
        end_search(mending);
        return true;
    }
    Coverage coverage = mending->puzzle.coverage;
    bool is_proof = solution->answer == ANSWER_IMPOSSIBLE && !coverage.is_too_large &&
                    (coverage.is_whole || (coverage.is_fair && solution->is_out_of_reach));
    if (head->remedy == REMEDY_BRIDGE) {
        start_search(mending, storyline, REMEDY_AFRESH, 0);
    } else if (is_proof && (!coverage.lacks_amounts || head->is_lenient)) {
        declare_impossible(mending, storyline, solution);
    } else {
        head->is_lenient = is_proof;
        start_search(mending, storyline, REMEDY_AFRESH, head->round + !is_proof);
    }
    return false;
}

static const Solution *search(Mending *mending, const Storyline *storyline, uint64_t effort)
{
    MendingHead *head = &mending->head;
    if (!mending->solver) {
        uint64_t polish =
            head->occasion == OCCASION_START ? FIRST_POLISH_EFFORT : LATER_POLISH_EFFORT;
        Budget budget = {storyline->method, head->search_limit, head->is_lenient ? 0 : polish};
        mending->solver = solver_create(&mending->puzzle.problem, budget);
    }
    const Solution *solution = solver_run(mending->solver, head->search_effort + effort);
    head->effort += solution->effort - head->search_effort;
    head->search_effort = solution->effort;
    head->ground_count = solution->ground_count;
    return solution;
}

static void finish(Mending *mending, Storyline *storyline)
{
    MendingHead *head = &mending->head;
    uint32_t count = storyline->steps.count;
    patching_prune(storyline, &storyline->steps);
    bool is_unchanged = head->broken_step == NONE && storyline->steps.count == count;
    if (head->occasion == OCCASION_MEDDLING && is_unchanged && has_planned_steps(storyline) &&
        shortcut_take(storyline, rounds[0].breadth,
                      (Budget){storyline->method, BRIDGE_EFFORT, LATER_POLISH_EFFORT})) {
        head->remedy = REMEDY_AFRESH;
    }
    patching_cast_names(storyline, &storyline->steps);
    adoption_finish(storyline);
    links_draw(storyline);
    head->effort += storyline->effort;
}

bool mending_run(Mending *mending, Storyline *storyline, uint64_t effort)
{
    MendingHead *head = &mending->head;
    waivers_apply(&mending->waivers, storyline);
    uint64_t until = head->effort + effort;
    bool works = false;
    while (!works && (!head->is_searching || head->effort < until)) {
        if (head->is_searching) {
            const Solution *solution = search(mending, storyline, until - head->effort);
            works = solution->answer != ANSWER_PENDING && heed_answer(mending, storyline, solution);
        } else {
            works = try_without_search(mending, storyline);
        }
        head->effort += storyline->effort + storyline->steps.count;
        storyline->effort = 0;
    }
    if (works) {
        finish(mending, storyline);
    }
    return works;
}
