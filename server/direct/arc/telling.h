// One playing of an arc. It holds its own copy of the arc, without pointers, because an arc may
// come from a request and a snapshot must stand alone.
#pragma once

#include "plan/story/repair.h"

enum {
    TELLING_WHY_BYTES = 400
};

typedef enum {
    STEP_PENDING, // its turn has not come
    STEP_WAITING, // for its cast, or to try again
    STEP_RUNNING,
    STEP_BLOCKED,
    STEP_DONE,
    STEP_SKIPPED,
    STEP_FAILED,
    STEP_STOPPED,
    STEP_DROPPED, // by the planner
} StepStatus;

typedef enum {
    ARC_VACANT,
    ARC_RUNNING,
    ARC_BLOCKED,
    ARC_DONE,
    ARC_ABORTED,
    ARC_STOPPED,
} ArcStatus;

typedef enum {
    CHANGE_ADDED,
    CHANGE_RECAST,
    CHANGE_DROPPED,
} StepChange;

typedef enum {
    PLAN_MADE,
    PLAN_PRUNED,
    PLAN_RECAST,
    PLAN_BRIDGED,
    PLAN_REPLANNED,
    PLAN_IMPOSSIBLE,
    PLAN_OUT_OF_BUDGET,
    PLAN_CLEARED, // it was one of the last two, and the world has set that right
} PlanOutcome;

extern const char *const step_change_names[];
extern const char *const plan_outcome_names[];
extern const char *const step_status_names[];
extern const char *const arc_status_names[];

STATE_BEGIN
// A run of items in one of a telling's lists.
typedef struct {
    uint32_t first;
    uint32_t count;
} Stretch;

typedef struct {
    uint32_t name; // in `words`, as is the title
    uint32_t title;
    EventId event;
    uint32_t beat;
    Stretch after;     // in `numbers`
    Stretch ends_with; // in `numbers`
    Stretch mentions;
    uint32_t on_fail; // OnFail
    uint32_t patience_ticks;
    uint32_t is_pinned;
    uint32_t pin_ticks;
    ScopeId given; // the cast as the author gave it
    ScopeId known; // the same, with those who last played its open roles

    // The planner's part; see StoryStep.
    uint32_t is_planned;
    uint32_t place; // in the storyline
    Stretch waits;  // in `waits`
    Picks picks;
    uint32_t is_firm;
    uint32_t is_recalled;   // its run is being stopped, only to start again
    uint32_t change;        // StepChange: the last that it had
    uint32_t change_serial; // of the plan that made it, or 0
    uint32_t reason;        // for that change, in `words`

    uint32_t status;       // StepStatus
    RunId run;             // or NONE
    uint32_t started_tick; // of its first start, or NONE
    uint32_t status_tick;
    uint32_t late_ticks; // by which that start missed its pin, or 0
    // Since it last failed.
    uint32_t failure_count;
    uint32_t first_failure_tick;
    uint32_t next_try_tick;
    uint32_t failed_version; // of the settled facts, if it was its tree that failed; else NONE
    char why[TELLING_WHY_BYTES];
} ToldStep;

// A role that a `?name` fills.
typedef struct {
    uint32_t slot;
    uint32_t variable;
} VariableUse;

typedef struct {
    ObjectId object; // or NONE
    uint32_t caster; // the step that is having it cast, or NONE
} Variable;

typedef struct {
    uint32_t beat;
    uint32_t title;
} ToldBeat;

typedef struct {
    uint32_t kind;
    uint32_t id;
    uint32_t is_negated;
    uint32_t ends_clause;
    Operand operands[3]; // but for their `judge`, which is a pointer
    Value judges[3];
} GoalLiteral;

typedef struct {
    uint32_t name; // in `words`, as is the title
    uint32_t title;
    uint32_t rank;
    uint32_t method;         // Method
    uint32_t patience_ticks; // of the planner's steps
    uint32_t authored_count; // they are the first steps
    uint32_t status;         // ArcStatus
    uint32_t verdict; // the status that it gets when its steps have cleaned up, or ARC_VACANT
    uint32_t started_tick;
    uint32_t status_tick;
    uint32_t stalled_tick;   // since when it is blocked with no step that may yet end; or NONE
    uint32_t next_look_tick; // at which it may have a step to propose
    uint32_t has_changed;    // since it was last concluded
    char why[TELLING_WHY_BYTES];
} TellingHead;

typedef struct {
    uint32_t has_been_made;
    uint32_t is_repairing;
    uint32_t is_stirred;       // a step has started or ended since the last repair
    uint32_t seen_version;     // of the settled facts, at the last repair
    uint32_t own_change_count; // of those facts since then, by its own steps
    uint32_t hoped_version;
    uint32_t hope_tick;
    uint32_t shortcut_tick; // before which no cheaper plan is looked for
    uint32_t rest_end_tick; // before which a long arc is looked at only at need

    // The last change, for clients.
    uint32_t serial; // 0 before the first
    uint32_t tick;
    uint32_t outcome;    // PlanOutcome
    uint32_t kept_count; // of the planner's steps that were yet to end
    char why[TELLING_WHY_BYTES];
    // Why the story cannot reach its end, or empty.
    uint32_t troubled_step; // or STEP_OF_GOAL
    char trouble[TELLING_WHY_BYTES];
} PlanHead;
STATE_END

// Lists of step numbers, which follow from the steps; see agenda.h.
typedef struct {
    IdArray in_play;
    // Stacks, with the lowest beat on top.
    IdArray unfinished;
    IdArray unadmitted;
    // By step: those that wait for it, as a linked list. Both are empty until it is drawn up.
    IdArray first_in_queue;
    IdArray next_in_queue;
} Agenda;

typedef struct {
    TellingHead head;
    Text words;
    ARRAY(ToldStep) steps;
    IdArray numbers;
    ARRAY(VariableUse) mentions;
    ARRAY(Variable) variables;
    ARRAY(ToldBeat) beats;
    ARRAY(GoalLiteral) goal;
    IdArray billed; // the objects that it names, until it ends
    Agenda agenda;

    PlanHead plan;
    IdArray waits;
    Bans bans;
    Repair repair;
} Telling;

// `telling` starts zeroed, and so vacant.
void telling_init(Telling *telling, Ledger *ledger);
void telling_open(Telling *telling, Scheduler *scheduler, const Arc *arc);
void telling_add_step(Telling *telling, Scheduler *scheduler, const Step *step);
// Makes an ended telling vacant.
void telling_close(Telling *telling, Scene *scene);

// Keeps an object out of open roles, if another will do, until telling_unbill.
void telling_bill(Telling *telling, Scheduler *scheduler, ObjectId object);
void telling_unbill(Telling *telling, Scheduler *scheduler);

// Loads one of a step's two scopes, with the variables that have been cast.
void telling_given_cast(const Telling *telling, const Scene *scene, const ToldStep *step,
                        ScopeId scope, Cast *cast);
// The same, and with the planner's picks if they are firm.
void telling_cast(const Telling *telling, const Scene *scene, const ToldStep *step, ScopeId scope,
                  Cast *cast);
// Names the arc in a record of the trace, and the step too unless that is NULL.
void telling_label_record(const Telling *telling, const ToldStep *step, Trace *trace,
                          TraceRecord *record);
Condition telling_goal(const Telling *telling, Arena *arena);
// Returns false, and names the false clause, unless the goal holds.
bool telling_meets_goal(const Telling *telling, const Scene *scene, Text *why);

static inline const char *telling_word(const Telling *telling, uint32_t offset)
{
    return text_pool_get(&telling->words, offset);
}

static inline const char *telling_name(const Telling *telling)
{
    return telling_word(telling, telling->head.name);
}

static inline uint32_t telling_step_number(const Telling *telling, const ToldStep *step)
{
    return (uint32_t)(step - telling->steps.items);
}

static inline VariableUse telling_mention(const Telling *telling, const ToldStep *step,
                                          uint32_t nth)
{
    return telling->mentions.items[step->mentions.first + nth];
}

static inline bool telling_has_ended(const Telling *telling)
{
    return telling->head.status >= ARC_DONE;
}
