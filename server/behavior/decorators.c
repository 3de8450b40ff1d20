// Nodes that repeat, bound or clean up after what they wrap.
#include "behavior/behaviors.h"

#include "base/ticks.h"

// A repeat keeps the rounds left in `count` (NONE for ever), and in `mark` the tick at which the
// present round began.
static void repeat_round(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    task->count -= task->count != NONE;
    task->mark = task_now(runner);
    task_spawn_child(runner, id, 0);
}

static void repeat_start(Runner *runner, TaskId id)
{
    double times = task_number(runner, id, &task_node(runner, id)->arguments[0], INFINITY);
    if (times < 0.5) {
        task_succeed(runner, id);
        return;
    }
    task_get(runner, id)->count = times < TICKS_LONGEST ? (uint32_t)(times + 0.5) : NONE;
    repeat_round(runner, id);
}

static void repeat_child_ended(Runner *runner, TaskId id, Result result)
{
    const Task *task = task_get(runner, id);
    if (!result_is_success(result) || task->count == 0 || task->is_hurried) {
        task_close(runner, id, result);
    } else if (task->mark == task_now(runner)) {
        // A round that takes no time would never let the tick end.
        task_sleep(runner, id, 1);
    } else {
        repeat_round(runner, id);
    }
}

const Behavior behavior_repeat = {repeat_start, repeat_round, repeat_child_ended};

static void try_start(Runner *runner, TaskId id)
{
    task_spawn_child(runner, id, 0);
}

static void try_child_ended(Runner *runner, TaskId id, Result result)
{
    (void)result;
    task_succeed(runner, id);
}

const Behavior behavior_try = {.start = try_start, .child_ended = try_child_ended};

static void sleep_for_argument(Runner *runner, TaskId id, double fallback_seconds)
{
    double seconds =
        task_number(runner, id, &task_node(runner, id)->arguments[0], fallback_seconds);
    task_sleep(runner, id, max_u32(ticks_from_seconds(seconds), 1));
}

static void timed_start(Runner *runner, TaskId id)
{
    sleep_for_argument(runner, id, 0);
    task_spawn_child(runner, id, 0);
}

static void timed_wake(Runner *runner, TaskId id)
{
    if (task_node(runner, id)->kind == NODE_FOR) {
        task_succeed(runner, id);
    } else {
        task_fail(runner, id, RESULT_TIMED_OUT, NONE);
    }
}

const Behavior behavior_timed = {timed_start, timed_wake, behavior_pass_on};

static void while_wake(Runner *runner, TaskId id)
{
    Reading reading = task_reading(runner, id);
    Result result = result_of_condition(&reading, task_get(runner, id)->node, NONE);
    if (result_is_success(result)) {
        task_sleep(runner, id, 1);
    } else {
        task_close(runner, id, result);
    }
}

static void while_start(Runner *runner, TaskId id)
{
    while_wake(runner, id);
    if (!task_get(runner, id)->is_closing) {
        task_spawn_child(runner, id, 0);
    }
}

const Behavior behavior_while = {while_start, while_wake, behavior_pass_on};

// A bracket keeps its stage in `cursor`, which is also the number of the child that it runs.
enum {
    STAGE_BEFORE,
    STAGE_DO,
    STAGE_AFTER,
};

bool bracket_is_cleaning(const Runner *runner, TaskId id)
{
    return task_node(runner, id)->kind == NODE_BRACKET &&
           task_get(runner, id)->cursor == STAGE_AFTER;
}

static void bracket_enter(Runner *runner, TaskId id, uint32_t stage)
{
    task_get(runner, id)->cursor = stage;
    task_spawn_child(runner, id, stage);
}

static void bracket_start(Runner *runner, TaskId id)
{
    bracket_enter(runner, id, STAGE_BEFORE);
}

static void bracket_child_ended(Runner *runner, TaskId id, Result result)
{
    Task *task = task_get(runner, id);
    if (task->cursor == STAGE_AFTER) {
        task_end(runner, id);
        return;
    }
    if (task->cursor == STAGE_BEFORE && result_is_success(result) && !task->is_closing) {
        bracket_enter(runner, id, STAGE_DO);
        return;
    }
    if (!task->is_closing) {
        task->result = result;
    }
    sleep_for_argument(runner, id, RUNNER_CLEANUP_SECONDS);
    bracket_enter(runner, id, STAGE_AFTER);
}

// Past its deadline, the rest of the cleanup keeps its effects but takes no time.
const Behavior behavior_bracket = {bracket_start, task_hurry, bracket_child_ended};
