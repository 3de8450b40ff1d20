// Leaves that need no body: setting and testing state, and waiting.
#include "behavior/behaviors.h"

#include "logic/effects.h"
#include "logic/evaluate.h"

static void set_start(Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    effects_lease(runner->scene, task->run, task->scope, &task_node(runner, id)->effect);
    task_succeed(runner, id);
}

const Behavior behavior_set = {.start = set_start};

static void check_start(Runner *runner, TaskId id)
{
    Reading reading = task_reading(runner, id);
    task_close(runner, id, result_of_condition(&reading, task_get(runner, id)->node, NONE));
}

const Behavior behavior_check = {.start = check_start};

static void until_look(Runner *runner, TaskId id)
{
    Reading reading = task_reading(runner, id);
    if (task_get(runner, id)->is_hurried ||
        evaluate_condition(&reading, &task_node(runner, id)->condition)) {
        task_succeed(runner, id);
    } else {
        task_sleep(runner, id, 1);
    }
}

const Behavior behavior_until = {.start = until_look, .wake = until_look};

static void wait_start(Runner *runner, TaskId id)
{
    task_last_for(runner, id, task_number(runner, id, &task_node(runner, id)->arguments[0], 0));
}

const Behavior behavior_wait = {.start = wait_start, .wake = task_succeed};
