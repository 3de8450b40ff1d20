// The life of a task, for the files that give each kind of node its behaviour.
//
// Spawning a task or making a scope may move the others, so a Task pointer or a Reading must be
// fetched again afterwards.
#pragma once

#include "behavior/runner.h"

typedef enum {
    TASK_VACANT,
    TASK_NEW,
    TASK_RUNNING,
    TASK_ENDED, // its parent has yet to hear
} TaskPhase;

typedef struct {
    void (*start)(Runner *runner, TaskId id);
    // Its timer or its walker woke it.
    void (*wake)(Runner *runner, TaskId id);
    void (*child_ended)(Runner *runner, TaskId id, Result result);
    // Gives back what a started task took. Optional.
    void (*stop)(Runner *runner, TaskId id);
} Behavior;

static inline Task *task_get(const Runner *runner, TaskId id)
{
    return &runner->tasks.all.items[id];
}

static inline const Node *task_node(const Runner *runner, TaskId id)
{
    return &runner->scene->model->nodes[task_get(runner, id)->node];
}

static inline Reading task_reading(const Runner *runner, TaskId id)
{
    return reading_of_scope(runner->scene, task_get(runner, id)->scope);
}

static inline Random *task_random(Runner *runner, TaskId id)
{
    return world_random(&runner->scene->world, task_get(runner, id)->actor);
}

static inline uint32_t task_now(const Runner *runner)
{
    return runner->scene->world.tick;
}

// Like reading_value, but a range is drawn from.
Value task_value(Runner *runner, TaskId id, const Operand *operand);
double task_number(Runner *runner, TaskId id, const Operand *operand, double fallback);

// Makes a task with no parent, and queues it.
TaskId task_make(Runner *runner, RunId run, NodeId node, ScopeId scope, ObjectId actor);
TaskId task_spawn(Runner *runner, TaskId parent, NodeId node);
// Spawns the nth child of the task's node.
void task_spawn_child(Runner *runner, TaskId id, uint32_t nth);
void task_queue(Runner *runner, TaskId id);

// Replaces any timer. `ticks` is at least 1.
void task_sleep(Runner *runner, TaskId id, uint32_t ticks);
void task_cancel_timer(Runner *runner, TaskId id);
// Sleeps; or succeeds at once, and returns false, when there is no time to spend.
bool task_last_for(Runner *runner, TaskId id, double seconds);

// Halts the task's children, and ends it with `result` when they have ended. The first result
// stands.
void task_close(Runner *runner, TaskId id, Result result);
void task_succeed(Runner *runner, TaskId id);
void task_fail(Runner *runner, TaskId id, ResultKind kind, ObjectId about);
// Ends a task that has no children.
void task_end(Runner *runner, TaskId id);
// From now on the task and all below it skip their waits.
void task_hurry(Runner *runner, TaskId id);
