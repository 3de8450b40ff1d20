// Runs behaviour trees. Each active node is a task that sleeps until a timer, an arrival or the
// end of a child wakes it, so a tree that waits costs nothing.
//
// The runner knows nothing of priorities. It tells the scheduler what it needs through notices.
#pragma once

#include "behavior/lines.h"
#include "behavior/result.h"

typedef uint32_t TaskId;

enum {
    RUNNER_ALARM_BUCKETS = 256,
    // How long an `after` may take, unless it gives a deadline.
    RUNNER_CLEANUP_SECONDS = 10,
};

typedef enum {
    NOTICE_WANTS,    // a branch of an `each` waits for runner_admit or runner_let_go
    NOTICE_LEFT,     // a branch of an `each` is over, cleanup and all
    NOTICE_FINISHED, // the whole tree is over, cleanup and all
} NoticeKind;

STATE_BEGIN
typedef struct {
    uint32_t kind; // NoticeKind
    RunId run;
    ObjectId member;
    Result result;
} Notice;

typedef struct {
    NodeId node;
    RunId run;
    ScopeId scope;
    ScopeId own_scope; // made for its children, or NONE
    TaskId parent;
    TaskId first_child;
    ChainLink siblings;
    uint32_t wake_tick; // or NONE
    // The subject of a verb or the member of a branch; else the parent's, whose dice it rolls.
    ObjectId actor;
    ChainLink branches; // of the same member
    Result result;
    // Each kind of node has its own use for these.
    uint32_t cursor;
    uint32_t count;
    uint32_t mark;
    Vec2 point;
    float distance_m;
    float speed_mps;
    uint16_t depth;
    uint8_t phase; // TaskPhase
    uint8_t news;  // why a walking task was woken
    bool is_branch;
    bool is_queued;
    bool is_closing; // it ends with `result` as soon as its children have ended
    bool is_hurried; // it skips waits and clips
} Task;

// It has been called off if the task no longer waits for that tick.
typedef struct {
    TaskId task;
    uint32_t tick;
} Alarm;

// The tree of one run.
typedef struct {
    uint64_t serial; // the run's id in the trace
    ObjectId lead;   // whose dice the tree rolls, or NONE
    TaskId root;     // or NONE
    ScopeId scope;
    uint32_t slot_count;
    ZoneId zone; // where `wander` goes by default, or NONE
    uint32_t live_tasks;
    uint32_t counted_tick;
    uint32_t starts_this_tick;
} Act;

// What an actor's body is doing. Absent ids are NONE.
typedef struct {
    TaskId motion;
    TaskId gesture;
    TaskId line;
    SymbolId clip;
    uint32_t clip_tick; // in which it began
    SymbolId speech;
    SymbolId prop;
    ObjectId gaze;
} Pose;
STATE_END

typedef ARRAY(Alarm) Alarms;

typedef struct {
    Scene *scene;
    POOL(Task) tasks;
    ARRAY(Act) acts;   // by run
    ARRAY(Pose) poses; // by actor
    Lines lines;
    IdArray first_branch; // by object
    IdArray agenda;       // a stack, so trees run depth first and in the order written
    Alarms alarms[RUNNER_ALARM_BUCKETS];
    ARRAY(Notice) notices;
} Runner;

// `runner` starts zeroed. The ledger frees all that it owns.
void runner_init(Runner *runner, Scene *scene, Ledger *ledger);

// The caller fills the act's serial, lead, scope and zone. The scope stays the caller's.
void runner_start(Runner *runner, RunId run, const Tree *tree, Act act);
// Ends a tree early, with its cleanup. In a hurry, the cleanup keeps its effects but takes no time.
void runner_halt(Runner *runner, RunId run, bool is_hurried);

// Starts the run's branches that wait for a member.
void runner_admit(Runner *runner, RunId run, ObjectId member);
// Halts the run's branches for a member, and leaves the rest of the tree running.
void runner_let_go(Runner *runner, RunId run, ObjectId member, bool is_hurried);
bool runner_has_branch(const Runner *runner, RunId run, ObjectId member);
// Takes back the prop, the gaze and the place in a line that an event gave an object.
void runner_dismiss(Runner *runner, ObjectId object);

// Queues the tasks whose time has come. Call once in each tick.
void runner_wake_due(Runner *runner);
// Queues the tasks that waited for a walk or a turn.
void runner_hear_walkers(Runner *runner, WalkReports reports);
// Makes what was queued since the agenda had `count` items run in the order of queueing.
void runner_keep_order(Runner *runner, uint32_t count);
// Works until every task sleeps.
void runner_drain(Runner *runner);

// Marks, by run, the trees that are in a node or have a branch that an edit upsets.
void runner_find_upset(const Runner *runner, const Mapping *mapping, bool *is_upset);
// Halts every run's branches for a member, in a hurry.
void runner_halt_branches(Runner *runner, ObjectId member);
// Lets a tree run to its end with its effects, but in no time.
void runner_hurry(Runner *runner, RunId run);
// No tree is upset.
void runner_carry_over(Runner *next, Runner *old, const Mapping *mapping);

// The leaf that an actor is performing, or NULL.
const char *runner_doing(const Runner *runner, ObjectId actor);
