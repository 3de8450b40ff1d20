#include "behavior/behaviors.h"

#include "base/ticks.h"

Value task_value(Runner *runner, TaskId id, const Operand *operand)
{
    if (operand->kind == OPERAND_RANGE) {
        return value_number(
            random_between(task_random(runner, id), operand->value.number, operand->high));
    }
    Reading reading = task_reading(runner, id);
    return reading_value(&reading, operand);
}

double task_number(Runner *runner, TaskId id, const Operand *operand, double fallback)
{
    Value value = task_value(runner, id, operand);
    return value.kind == VALUE_NUMBER ? value.number : fallback;
}

void task_queue(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    if (!task->is_queued) {
        task->is_queued = true;
        ARRAY_PUSH(&runner->agenda, id);
    }
}

void runner_keep_order(Runner *runner, uint32_t count)
{
    TaskId *agenda = runner->agenda.items;
    for (uint32_t low = count, high = runner->agenda.count; low + 1 < high; low++, high--) {
        TaskId swapped = agenda[low];
        agenda[low] = agenda[high - 1];
        agenda[high - 1] = swapped;
    }
}

TaskId task_make(Runner *runner, RunId run, NodeId node, ScopeId scope, ObjectId actor)
{
    TaskId id = POOL_TAKE(&runner->tasks);
    *task_get(runner, id) = (Task){
        .node = node,
        .run = run,
        .scope = scope,
        .own_scope = NONE,
        .parent = NONE,
        .first_child = NONE,
        .wake_tick = NONE,
        .actor = actor,
        .result = result_success(),
        .phase = TASK_NEW,
    };
    runner->acts.items[run].live_tasks++;
    task_queue(runner, id);
    return id;
}

TaskId task_spawn(Runner *runner, TaskId parent, NodeId node)
{
    const Task *above = task_get(runner, parent);
    ScopeId scope = above->own_scope == NONE ? above->scope : above->own_scope;
    TaskId id = task_make(runner, above->run, node, scope, above->actor);

    Task *tasks = runner->tasks.all.items;
    tasks[id].parent = parent;
    tasks[id].depth = (uint16_t)(tasks[parent].depth + 1);
    tasks[id].is_hurried = tasks[parent].is_hurried;
    chain_append(&tasks[parent].first_child, CHAIN_LINKS(tasks, siblings), id);
    return id;
}

void task_spawn_child(Runner *runner, TaskId id, uint32_t nth)
{
    const Node *node = task_node(runner, id);
    assert(nth < node->child_count);
    task_spawn(runner, id, node->children[nth]);
}

void task_cancel_timer(Runner *runner, TaskId id)
{
    task_get(runner, id)->wake_tick = NONE;
}

void task_sleep(Runner *runner, TaskId id, uint32_t ticks)
{
    assert(ticks > 0);
    uint32_t tick = task_now(runner) + ticks;
    task_get(runner, id)->wake_tick = tick;
    ARRAY_PUSH(&runner->alarms[tick % RUNNER_ALARM_BUCKETS], (Alarm){id, tick});
}

bool task_last_for(Runner *runner, TaskId id, double seconds)
{
    uint32_t ticks = ticks_from_seconds(seconds);
    if (ticks == 0 || task_get(runner, id)->is_hurried) {
        task_succeed(runner, id);
        return false;
    }
    task_sleep(runner, id, ticks);
    return true;
}

void task_end(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    assert(task->first_child == NONE);
    bool was_started = task->phase == TASK_RUNNING;
    task->phase = TASK_ENDED;
    task->is_closing = true;
    task_cancel_timer(runner, id);

    const Behavior *behavior = behavior_of(runner, id);
    if (was_started && behavior->stop) {
        behavior->stop(runner, id);
    }
    task_queue(runner, id);
}

void task_close(Runner *runner, TaskId id, Result result)
{
    Task *task = task_get(runner, id);
    if (task->is_closing) {
        return;
    }
    task->is_closing = true;
    bool is_cleaning = bracket_is_cleaning(runner, id);
    if (!is_cleaning || result_is_success(task->result)) {
        task->result = result;
    }
    if (is_cleaning) {
        return;
    }
    if (task->first_child == NONE) {
        task_end(runner, id);
        return;
    }
    task_cancel_timer(runner, id);
    uint32_t queued = runner->agenda.count;
    CHAIN_EACH (child, task->first_child, runner->tasks.all.items, siblings) {
        task_close(runner, child, result_of(RESULT_HALTED, task_get(runner, child)->node, NONE));
    }
    runner_keep_order(runner, queued);
}

void task_succeed(Runner *runner, TaskId id)
{
    task_close(runner, id, result_success());
}

void task_fail(Runner *runner, TaskId id, ResultKind kind, ObjectId about)
{
    task_close(runner, id, result_of(kind, task_get(runner, id)->node, about));
}

void task_hurry(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    task->is_hurried = true;
    if (task->phase == TASK_RUNNING && task->first_child == NONE) {
        // Whatever has no children is asleep, and what it waits for is skipped.
        task_succeed(runner, id);
    }
    CHAIN_EACH (child, task->first_child, runner->tasks.all.items, siblings) {
        task_hurry(runner, child);
    }
}
