// What is left of an arc, as the planner sees it: the steps that have yet to end, in one order in
// which they could. It is made for one look at the world, and changes no state.
#pragma once

#include "plan/strips/solver.h"
#include "schedule/scheduler.h"

enum {
    // A longer arc plays as it is written.
    LIMIT_STORYLINE_STEPS = 1000,
    LIMIT_PICKS = LIMIT_SCHEMA_PARAMETERS,
    STORY_WHY_BYTES = 400,
};

// In place of the id of a step.
#define STEP_OF_GOAL (NONE - 1)

STATE_BEGIN
typedef struct {
    uint32_t slot;
    ObjectId object;
} Pick;

// Whom the planner has put in a step's open roles, by slot. The unused items are zero.
typedef struct {
    uint32_t count;
    Pick items[LIMIT_PICKS];
} Picks;

// A step that the planner tried and that failed in the playing, as when there was no way to walk.
typedef struct {
    EventId event;
    uint32_t until_tick;
    uint32_t bars_any_cast;
    Picks picks;
    char why[STORY_WHY_BYTES];
} Ban;
STATE_END

typedef ARRAY(Ban) Bans;

typedef struct {
    const uint32_t *ids;
    uint32_t count;
} StepIds;

typedef struct {
    uint32_t id; // its number in the arc, or NONE if it has just been added
    const char *name;
    Order order; // as its author gave it
    uint32_t beat;
    StepIds after;
    StepIds ends_with;
    OnFail on_fail;
    uint32_t pin_ticks;
    bool is_pinned;
    bool is_planned;   // added by the planner, which may therefore drop it
    bool is_under_way; // so that its preconditions matter no more
    bool is_next;      // authored, and with no authored step before it
    bool has_had_turn;

    Picks picks;
    // The plan rests on these very picks. Others only show that the roles can be filled, and the
    // step is cast when its turn comes.
    bool is_firm;
    bool is_waived; // no plan meets its preconditions, so the rest is planned as if one did

    // From links_draw. The planner's steps get their `beat` there too.
    StepIds waits;  // places in the storyline
    uint32_t depth; // how many steps must end before it starts
    const char *reason;
} StoryStep;

typedef ARRAY(StoryStep) StorySteps;

typedef struct {
    const Scheduler *scheduler;
    const Scene *scene;
    Proposal proposal; // that its steps are made with
    Method method;
    StorySteps steps;
    Condition goal;
    bool is_goal_waived;
    uint32_t variable_count;
    const Bans *bans;
    IdArray named;    // the objects that the author names, ascending
    Names step_names; // of the whole arc, ended steps too
    Arena arena;
    uint64_t effort; // of looking at many objects, in the solver's units
} Storyline;

// Call when the steps and the goal have been added.
void storyline_list_named(Storyline *storyline);
void storyline_free(Storyline *storyline);

static inline bool step_ids_include(StepIds ids, uint32_t id)
{
    return ids_include(ids.ids, ids.count, id);
}

static inline bool story_step_is_skipped(const StoryStep *step)
{
    return step->is_waived && step->on_fail == ON_FAIL_SKIP;
}

// Where a circumstance is one way among others, the present one says whether another is needed.
static inline Trust story_step_trust(const StoryStep *step)
{
    return step->is_next ? TRUST_HELPLESS : TRUST_ALL;
}

// Loads the author's cast, and the objects of those `?names` that `variables`, if not NULL, has.
void story_step_cast(const StoryStep *step, const Scene *scene, const ObjectId *variables,
                     Cast *cast);
// The place of the step with an id, or NONE.
uint32_t story_steps_find(const StorySteps *steps, uint32_t id);
// But for those that are under way.
void story_steps_drop_planned(StorySteps *steps);
void story_steps_copy(StorySteps *to, const StorySteps *from);

// Whether an object is there, and if it is to be controlled, that no player has it.
bool storyline_can_use(const Storyline *storyline, ObjectId object, bool is_controlled);
// Says why storyline_can_use is false.
void storyline_explain_lost(const Storyline *storyline, ObjectId object, Text *why);
// A Reluctance, whose context is the storyline.
float storyline_reluctance(const void *context, ObjectId object, bool is_controlled);
// Counts the effort of one pass over all objects.
void storyline_count_pass(Storyline *storyline);

// Fills the roles that are still open.
void picks_put(const Picks *picks, Cast *cast);
Picks picks_without(const Picks *picks, uint32_t slot);
// Puts each object of `to` wherever the one in the same position of `from` is.
void picks_exchange(Picks *picks, const Picks *from, const Picks *to);
bool picks_are_same(const Picks *a, const Picks *b);
