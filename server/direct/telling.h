// One playing of an arc. It holds its own copy of the arc, without pointers, because an arc may
// come from a request and a snapshot must stand alone.
#pragma once

#include "schedule/scheduler.h"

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
} StepStatus;

typedef enum {
    ARC_VACANT,
    ARC_RUNNING,
    ARC_BLOCKED,
    ARC_DONE,
    ARC_ABORTED,
    ARC_STOPPED,
} ArcStatus;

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
    ScopeId given; // the cast as the author gave it
    ScopeId known; // the same, with those who last played its open roles

    uint32_t status; // StepStatus
    RunId run;       // or NONE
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
    Operand operands[3];
} GoalLiteral;

typedef struct {
    uint32_t name; // in `words`, as is the title
    uint32_t title;
    uint32_t rank;
    uint32_t status;  // ArcStatus
    uint32_t verdict; // the status that it gets when its steps have cleaned up, or ARC_VACANT
    uint32_t started_tick;
    uint32_t status_tick;
    uint32_t stalled_tick;   // since when it is blocked with no step that may yet end; or NONE
    uint32_t next_look_tick; // at which it may have a step to propose
    uint32_t has_changed;    // since it was last concluded
    char why[TELLING_WHY_BYTES];
} TellingHead;
STATE_END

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
} Telling;

// `telling` starts zeroed, and so vacant.
void telling_init(Telling *telling, Ledger *ledger);
void telling_open(Telling *telling, Scheduler *scheduler, const Arc *arc);
// Makes an ended telling vacant.
void telling_close(Telling *telling, Scene *scene);

// Keeps an object out of open roles, if another will do, until telling_unbill.
void telling_bill(Telling *telling, Scheduler *scheduler, ObjectId object);
void telling_unbill(Telling *telling, Scheduler *scheduler);

// Loads one of a step's two scopes, with the variables that have been cast.
void telling_cast(const Telling *telling, const Scene *scene, const ToldStep *step, ScopeId scope,
                  Cast *cast);
// Returns false, and names the false clause, unless the goal holds.
bool telling_meets_goal(const Telling *telling, const Scene *scene, Text *why);

static inline const char *telling_word(const Telling *telling, uint32_t offset)
{
    return text_pool_get(&telling->words, offset);
}

static inline bool telling_has_ended(const Telling *telling)
{
    return telling->head.status >= ARC_DONE;
}
