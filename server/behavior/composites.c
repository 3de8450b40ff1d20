// Nodes that choose among their children, or run them all.
#include "behavior/behaviors.h"

#include "logic/evaluate.h"

// `mark` seeds a shuffle, so its order needs no storage: it is dealt again up to `cursor`.
static uint32_t shuffled_child(const Task *task, uint32_t child_count)
{
    IdArray deck = {0};
    for (uint32_t i = 0; i < child_count; i++) {
        ARRAY_PUSH(&deck, i);
    }
    Random random = {task->mark};
    uint32_t dealt = 0;
    for (uint32_t i = 0; i <= task->cursor && deck.count; i++) {
        uint32_t at = random_below(&random, deck.count);
        dealt = deck.items[at];
        ARRAY_SWAP_REMOVE(&deck, at);
    }
    ARRAY_FREE(&deck);
    return dealt;
}

static void run_next(Runner *runner, TaskId id, Result last)
{
    const Node *node = task_node(runner, id);
    Task *task = task_get(runner, id);
    if (task->cursor == node->child_count) {
        task_close(runner, id, node->kind == NODE_SELECT ? last : result_success());
        return;
    }
    uint32_t nth =
        node->kind == NODE_SHUFFLE ? shuffled_child(task, node->child_count) : task->cursor;
    task->cursor++;
    task_spawn_child(runner, id, nth);
}

static void in_order_start(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    if (task_node(runner, id)->kind == NODE_SHUFFLE) {
        task->mark = (uint32_t)random_next(task_random(runner, id));
    }
    run_next(runner, id, result_of(RESULT_NO_CHOICE, task->node, NONE));
}

static void in_order_child_ended(Runner *runner, TaskId id, Result result)
{
    NodeKind kind = task_node(runner, id)->kind;
    bool is_decided = result_is_success(result) == (kind == NODE_SELECT);
    if (is_decided && kind != NODE_CLEANUP) {
        task_close(runner, id, result);
    } else {
        run_next(runner, id, result);
    }
}

const Behavior behavior_in_order = {.start = in_order_start, .child_ended = in_order_child_ended};

static void pick_start(Runner *runner, TaskId id)
{
    uint32_t child_count = task_node(runner, id)->child_count;
    if (child_count == 0) {
        task_fail(runner, id, RESULT_NO_CHOICE, NONE);
        return;
    }
    task_spawn_child(runner, id, random_below(task_random(runner, id), child_count));
}

const Behavior behavior_pick = {.start = pick_start, .child_ended = behavior_pass_on};

static void together_start(Runner *runner, TaskId id)
{
    uint32_t child_count = task_node(runner, id)->child_count;
    uint32_t queued = runner->agenda.count;
    for (uint32_t nth = 0; nth < child_count; nth++) {
        task_spawn_child(runner, id, nth);
    }
    runner_keep_order(runner, queued);
    if (child_count == 0) {
        task_succeed(runner, id);
    }
}

static void together_child_ended(Runner *runner, TaskId id, Result result)
{
    bool is_last = task_get(runner, id)->first_child == NONE;
    if (is_last || !result_is_success(result) || task_node(runner, id)->kind == NODE_RACE) {
        task_close(runner, id, result);
    }
}

const Behavior behavior_together = {.start = together_start, .child_ended = together_child_ended};

static void if_start(Runner *runner, TaskId id)
{
    Reading reading = task_reading(runner, id);
    task_spawn_child(runner, id,
                     evaluate_condition(&reading, &task_node(runner, id)->condition) ? 0 : 1);
}

const Behavior behavior_if = {.start = if_start, .child_ended = behavior_pass_on};
