#include "behavior/behaviors.h"
#include "behavior/prefetch.h"

// Affordances can call each other, and `each` multiplies, so the compiler cannot bound a tree.
enum {
    MOST_DEPTH = 8 * LIMIT_TREE_DEPTH,
    MOST_TASKS_BASE = 50000,
    MOST_TASKS_PER_ACTOR = 64,
};

static const Pose no_pose = {NONE, NONE, NONE, NONE, 0, NONE, NONE, NONE};

static const Behavior *const behaviors_of_nodes[] = {
    [NODE_SEQUENCE] = &behavior_in_order, [NODE_CLEANUP] = &behavior_in_order,
    [NODE_SELECT] = &behavior_in_order,   [NODE_SHUFFLE] = &behavior_in_order,
    [NODE_PICK] = &behavior_pick,         [NODE_PARALLEL] = &behavior_together,
    [NODE_RACE] = &behavior_together,     [NODE_REPEAT] = &behavior_repeat,
    [NODE_TRY] = &behavior_try,           [NODE_TIMEOUT] = &behavior_timed,
    [NODE_FOR] = &behavior_timed,         [NODE_WHILE] = &behavior_while,
    [NODE_EACH] = &behavior_each,         [NODE_IF] = &behavior_if,
    [NODE_BRACKET] = &behavior_bracket,   [NODE_USE] = &behavior_use,
    [NODE_CALL] = &behavior_call,         [NODE_SET] = &behavior_set,
    [NODE_CHECK] = &behavior_check,       [NODE_UNTIL] = &behavior_until,
};

static const Behavior *const behaviors_of_verbs[VERB_COUNT] = {
    [VERB_WAIT] = &behavior_wait,      [VERB_PLAY] = &behavior_play,
    [VERB_SAY] = &behavior_say,        [VERB_HOLD] = &behavior_hold,
    [VERB_STOW] = &behavior_hold,      [VERB_LOOK_AT] = &behavior_look_at,
    [VERB_FACE] = &behavior_face,      [VERB_GO_TO] = &behavior_walk,
    [VERB_STAND_AT] = &behavior_walk,  [VERB_APPROACH] = &behavior_walk,
    [VERB_WANDER] = &behavior_walk,    [VERB_ACCOMPANY] = &behavior_walk,
    [VERB_SURROUND] = &behavior_walk,  [VERB_LEAVE] = &behavior_walk,
    [VERB_BACK_AWAY] = &behavior_walk, [VERB_FLEE] = &behavior_walk,
    [VERB_CUT_OFF] = &behavior_walk,   [VERB_QUEUE] = &behavior_walk,
    [VERB_TAKE] = &behavior_take,      [VERB_PUT_DOWN] = &behavior_put_down,
    [VERB_USE_UP] = &behavior_use_up,  [VERB_VANISH] = &behavior_vanish,
};

const Behavior *behavior_of(const Runner *runner, TaskId id)
{
    if (task_get(runner, id)->is_branch) {
        return &behavior_branch;
    }
    const Node *node = task_node(runner, id);
    return node->kind == NODE_VERB ? behaviors_of_verbs[node->verb]
                                   : behaviors_of_nodes[node->kind];
}

void behavior_pass_on(Runner *runner, TaskId id, Result result)
{
    task_close(runner, id, result);
}

void runner_init(Runner *runner, Scene *scene, Ledger *ledger)
{
    runner->scene = scene;
    array_pad_ids(&runner->first_branch, model_object_count(scene->model));
    for (ObjectId actor = 0; actor < scene->model->actor_count; actor++) {
        ARRAY_PUSH(&runner->poses, no_pose);
    }
    lines_init(&runner->lines, scene->model->actor_count, model_object_count(scene->model), ledger);
    LEDGER_POOL(ledger, &runner->tasks);
    LEDGER_ARRAY(ledger, &runner->acts);
    LEDGER_ARRAY(ledger, &runner->poses);
    LEDGER_ARRAY(ledger, &runner->first_branch);
    LEDGER_ARRAY(ledger, &runner->agenda);
    for (size_t i = 0; i < COUNT_OF(runner->alarms); i++) {
        LEDGER_ARRAY(ledger, &runner->alarms[i]);
    }
    LEDGER_ARRAY(ledger, &runner->notices);
}

void runner_start(Runner *runner, RunId run, const Tree *tree, Act act)
{
    while (runner->acts.count <= run) {
        ARRAY_PUSH(&runner->acts, (Act){.root = NONE});
    }
    assert(runner->acts.items[run].root == NONE);
    act.slot_count = tree->slot_count;
    runner->acts.items[run] = act;
    runner->acts.items[run].root = task_make(runner, run, tree->root, act.scope, act.lead);
}

static void halt(Runner *runner, TaskId id, bool is_hurried)
{
    task_fail(runner, id, RESULT_HALTED, NONE);
    if (is_hurried) {
        task_hurry(runner, id);
    }
}

void runner_halt(Runner *runner, RunId run, bool is_hurried)
{
    TaskId root = runner->acts.items[run].root;
    if (root != NONE) {
        halt(runner, root, is_hurried);
    }
}

void runner_admit(Runner *runner, RunId run, ObjectId member)
{
    const Task *tasks = runner->tasks.all.items;
    CHAIN_EACH (branch, runner->first_branch.items[member], tasks, branches) {
        if (tasks[branch].run == run && tasks[branch].first_child == NONE) {
            task_queue(runner, branch);
        }
    }
}

void runner_let_go(Runner *runner, RunId run, ObjectId member, bool is_hurried)
{
    const Task *tasks = runner->tasks.all.items;
    CHAIN_EACH (branch, runner->first_branch.items[member], tasks, branches) {
        if (tasks[branch].run == run) {
            halt(runner, branch, is_hurried);
        }
    }
}

bool runner_has_branch(const Runner *runner, RunId run, ObjectId member)
{
    const Task *tasks = runner->tasks.all.items;
    CHAIN_EACH (branch, runner->first_branch.items[member], tasks, branches) {
        if (tasks[branch].run == run) {
            return true;
        }
    }
    return false;
}

void runner_dismiss(Runner *runner, ObjectId object)
{
    if (model_is_actor(runner->scene->model, object)) {
        // A member can also be named from outside its own branch, so such tasks end here.
        Pose pose = runner->poses.items[object];
        TaskId tasks[] = {pose.motion, pose.gesture, pose.line};
        for (size_t i = 0; i < COUNT_OF(tasks); i++) {
            if (tasks[i] != NONE) {
                task_fail(runner, tasks[i], RESULT_NOT_CONTROLLED, object);
            }
        }
        runner->poses.items[object] = no_pose;
        lines_leave(&runner->lines, object);
    }
}

void runner_wake_due(Runner *runner)
{
    uint32_t queued = runner->agenda.count;
    Alarms *bucket = &runner->alarms[task_now(runner) % RUNNER_ALARM_BUCKETS];
    // Each bucket has its turn at being the fullest, so none keeps its memory.
    Alarms alarms = *bucket;
    *bucket = (Alarms){0};
    for (uint32_t i = 0; i < alarms.count; i++) {
        prefetch_task(runner, alarms.items[min_u32(i + PREFETCH_TASKS, alarms.count - 1)].task);
        Alarm alarm = alarms.items[i];
        if (task_get(runner, alarm.task)->wake_tick != alarm.tick) {
            continue;
        }
        if (alarm.tick != task_now(runner)) {
            ARRAY_PUSH(bucket, alarm);
        } else {
            task_cancel_timer(runner, alarm.task);
            task_queue(runner, alarm.task);
        }
    }
    ARRAY_FREE(&alarms);
    runner_keep_order(runner, queued);
}

static bool is_too_big(Runner *runner, const Task *task)
{
    Act *act = &runner->acts.items[task->run];
    if (act->counted_tick != task_now(runner)) {
        act->counted_tick = task_now(runner);
        act->starts_this_tick = 0;
    }
    uint32_t most = MOST_TASKS_BASE + MOST_TASKS_PER_ACTOR * runner->scene->model->actor_count;
    uint32_t load = max_u32(++act->starts_this_tick, act->live_tasks);
    // Nodes that multiply are refused first, so that the cleanups already owed still run.
    NodeKind kind = runner->scene->model->nodes[task->node].kind;
    bool multiplies = kind == NODE_USE || kind == NODE_CALL || kind == NODE_EACH;
    return multiplies ? load > most || task->depth > MOST_DEPTH : load > 2 * most;
}

// Finds whose body a verb moves. Returns false if the task has ended instead.
static bool take_body(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    Reading reading = task_reading(runner, id);
    ObjectId subject = reading_object(&reading, &task_node(runner, id)->subject);
    if (subject == NONE || !model_is_actor(runner->scene->model, subject) ||
        world_holder(&runner->scene->world, subject) != task->run) {
        task_fail(runner, id, RESULT_NOT_CONTROLLED, subject);
        return false;
    }
    task->actor = subject;
    return true;
}

static void start(Runner *runner, TaskId id)
{
    if (is_too_big(runner, task_get(runner, id))) {
        task_fail(runner, id, RESULT_TOO_BIG, NONE);
        return;
    }
    const Node *node = task_node(runner, id);
    if (node->kind == NODE_VERB && verb_table[node->verb].needs_body && !take_body(runner, id)) {
        return;
    }
    task_get(runner, id)->phase = TASK_RUNNING;
    behavior_of(runner, id)->start(runner, id);
}

static void tell_parent(Runner *runner, TaskId parent, Result result)
{
    const Task *task = task_get(runner, parent);
    // A bracket has its `after` to run even while it closes.
    if (!task->is_closing || behavior_of(runner, parent) == &behavior_bracket) {
        behavior_of(runner, parent)->child_ended(runner, parent, result);
    } else if (task->first_child == NONE) {
        task_end(runner, parent);
    }
}

static void reap(Runner *runner, TaskId id)
{
    Task *tasks = runner->tasks.all.items;
    Task task = tasks[id];
    if (task.is_branch) {
        chain_remove(&runner->first_branch.items[task.actor], CHAIN_LINKS(tasks, branches), id);
        ARRAY_PUSH(&runner->notices, (Notice){NOTICE_LEFT, task.run, task.actor, task.result});
    }
    if (task.parent != NONE) {
        chain_remove(&tasks[task.parent].first_child, CHAIN_LINKS(tasks, siblings), id);
    }
    scope_drop(&runner->scene->world.scopes, task.own_scope);
    tasks[id].phase = TASK_VACANT;
    POOL_GIVE_BACK(&runner->tasks, id);
    runner->acts.items[task.run].live_tasks--;

    if (task.parent != NONE) {
        tell_parent(runner, task.parent, task.result);
        return;
    }
    runner->acts.items[task.run].root = NONE;
    ARRAY_PUSH(&runner->notices, (Notice){NOTICE_FINISHED, task.run, NONE, task.result});
}

void runner_drain(Runner *runner)
{
    uint32_t fewest = NONE;
    while (runner->agenda.count) {
        if (runner->agenda.count < fewest) {
            fewest = runner->agenda.count;
            prefetch_agenda(runner);
        }
        TaskId id = runner->agenda.items[--runner->agenda.count];
        Task *task = task_get(runner, id);
        task->is_queued = false;
        if (task->phase == TASK_NEW) {
            start(runner, id);
        } else if (task->phase == TASK_ENDED) {
            reap(runner, id);
        } else if (!task->is_closing || bracket_is_cleaning(runner, id)) {
            behavior_of(runner, id)->wake(runner, id);
        }
    }
}

const char *runner_doing(const Runner *runner, ObjectId actor)
{
    const Pose *pose = &runner->poses.items[actor];
    TaskId task = pose->motion != NONE ? pose->motion : pose->gesture;
    task = task != NONE ? task : pose->line;
    return task == NONE ? NULL : task_node(runner, task)->source;
}
