// `each`: one branch for each member of a crowd or group. A branch can be halted by itself, which
// is how a member leaves an audience while the rest carry on.
#include "behavior/behaviors.h"

#include "logic/evaluate.h"
#include "logic/members.h"

enum {
    LATECOMER_TICKS = 10
};

// Makes a member who is already someone's partner a last resort.
#define SHARING_PENALTY_M 1e5f

// The crowd that an each runs over, or NONE for a group.
static ObjectId crowd_of(const Runner *runner, TaskId id)
{
    Reading reading = task_reading(runner, id);
    ObjectId object = reading_object(&reading, &task_node(runner, id)->arguments[0]);
    return object != NONE && model_is_crowd(runner->scene->model, object) ? object : NONE;
}

static bool controls_crowd(const Runner *runner, TaskId id)
{
    ObjectId crowd = crowd_of(runner, id);
    return crowd != NONE && world_holder(&runner->scene->world, crowd) == task_get(runner, id)->run;
}

// Someone with a role of their own is not also one of the crowd.
static bool has_own_role(const Runner *runner, TaskId id, ObjectId member)
{
    const Act *act = &runner->acts.items[task_get(runner, id)->run];
    Reading event = reading_of_scope(runner->scene, act->scope);
    Reading here = task_reading(runner, id);
    return reading_has_object(&event, act->slot_count, member) ||
           reading_has_object(&here, task_node(runner, id)->each.slot, member);
}

static bool fits(Runner *runner, TaskId id, ObjectId member)
{
    const Model *model = runner->scene->model;
    const Node *node = task_node(runner, id);
    const Hold *hold = &runner->scene->world.holds.items[member];
    if (!model_object_is(model, member, node->each.type) ||
        (node->each.offers != NONE &&
         sparse_get(model_type_of(model, member)->tree_of_affordance, node->each.offers) == NONE) ||
        (hold->run == task_get(runner, id)->run && hold->is_leaving)) {
        return false;
    }
    Value *slot =
        &scope_slots(&runner->scene->world.scopes, task_get(runner, id)->scope)[node->each.slot];
    *slot = value_object(member);
    Reading reading = task_reading(runner, id);
    bool passes = evaluate_condition(&reading, &node->condition);
    *slot = (Value){0};
    return passes;
}

// Ascending. The caller frees the list.
static IdArray list_members(Runner *runner, TaskId id)
{
    IdArray found = {0};
    ObjectId crowd = crowd_of(runner, id);
    if (crowd != NONE) {
        ARRAY_EACH (const ObjectId, member, members_of(runner->scene, crowd)) {
            if (!has_own_role(runner, id, *member) && fits(runner, id, *member)) {
                ARRAY_PUSH(&found, *member);
            }
        }
        return found;
    }
    Reading reading = task_reading(runner, id);
    Objects group =
        reading_objects(&reading, reading_base(&reading, &task_node(runner, id)->arguments[0]));
    for (uint32_t i = 0; i < group.count; i++) {
        if (group.items[i].kind == VALUE_OBJECT && fits(runner, id, group.items[i].id)) {
            ARRAY_PUSH(&found, group.items[i].id);
        }
    }
    array_sort_ids(&found);
    return found;
}

// A branch's `mark` says whether it must wait to be given control of its member.
static void spawn_branch(Runner *runner, TaskId id, ObjectId member)
{
    Scopes *scopes = &runner->scene->world.scopes;
    ScopeId scope = scope_copy(scopes, task_get(runner, id)->scope);
    scope_slots(scopes, scope)[task_node(runner, id)->each.slot] = value_object(member);

    TaskId branch = task_spawn(runner, id, task_get(runner, id)->node);
    Task *tasks = runner->tasks.all.items;
    tasks[branch].is_branch = true;
    tasks[branch].own_scope = scope;
    tasks[branch].actor = member;
    tasks[branch].mark = controls_crowd(runner, id);
    chain_append(&runner->first_branch.items[member], CHAIN_LINKS(tasks, branches), branch);
}

static void spawn_together(Runner *runner, TaskId id, bool only_newcomers)
{
    IdArray members = list_members(runner, id);
    RunId run = task_get(runner, id)->run;
    uint32_t queued = runner->agenda.count;
    ARRAY_EACH (const ObjectId, member, &members) {
        bool is_known = world_holder(&runner->scene->world, *member) == run ||
                        runner_has_branch(runner, run, *member);
        if (!only_newcomers || !is_known) {
            spawn_branch(runner, id, *member);
        }
    }
    runner_keep_order(runner, queued);
    ARRAY_FREE(&members);
    if (task_node(runner, id)->each.admits_late && controls_crowd(runner, id)) {
        task_sleep(runner, id, LATECOMER_TICKS);
    }
}

// `cursor` is the lowest member that has not had its turn.
static void spawn_next_in_turn(Runner *runner, TaskId id)
{
    IdArray members = list_members(runner, id);
    ARRAY_EACH (const ObjectId, member, &members) {
        if (*member >= task_get(runner, id)->cursor) {
            task_get(runner, id)->cursor = *member + 1;
            spawn_branch(runner, id, *member);
            break;
        }
    }
    ARRAY_FREE(&members);
}

static void spawn_nearest(Runner *runner, TaskId id)
{
    const Scene *scene = runner->scene;
    IdArray members = list_members(runner, id);
    Reading reading = task_reading(runner, id);
    Place from;
    reading_place(&reading, &task_node(runner, id)->subject, &from);

    ObjectId nearest = NONE;
    float least = INFINITY;
    RunId run = task_get(runner, id)->run;
    ARRAY_EACH (const ObjectId, member, &members) {
        const Hold *hold = &scene->world.holds.items[*member];
        bool is_busy = hold->run != NONE && hold->run != run && hold->rank >= LEVEL_CHORUS;
        float distance =
            vec2_distance(from.point, scene_position(scene, *member)) +
            SHARING_PENALTY_M * (float)(runner_has_branch(runner, run, *member) + 2 * is_busy);
        if (distance < least) {
            least = distance;
            nearest = *member;
        }
    }
    ARRAY_FREE(&members);
    if (nearest == NONE) {
        task_fail(runner, id, RESULT_NO_MEMBER, crowd_of(runner, id));
    } else {
        spawn_branch(runner, id, nearest);
    }
}

// One member's failure does not fail the rest. An each fails only if a branch did and none
// succeeded: `result` keeps the failure, and `count` counts the successes.
static void end_if_none_is_left(Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    if (task->first_child == NONE) {
        task_close(runner, id, task->count ? result_success() : task->result);
    }
}

static void each_start(Runner *runner, TaskId id)
{
    ObjectId crowd = crowd_of(runner, id);
    EachMode mode = task_node(runner, id)->each.mode;
    if (crowd != NONE && mode != EACH_NEAREST) {
        members_refresh(runner->scene, crowd);
    }
    if (mode == EACH_TOGETHER) {
        spawn_together(runner, id, false);
    } else if (mode == EACH_IN_TURN) {
        spawn_next_in_turn(runner, id);
    } else {
        spawn_nearest(runner, id);
    }
    end_if_none_is_left(runner, id);
}

static void each_wake(Runner *runner, TaskId id)
{
    if (!task_get(runner, id)->is_hurried) {
        spawn_together(runner, id, true);
    }
}

static void each_child_ended(Runner *runner, TaskId id, Result result)
{
    Task *task = task_get(runner, id);
    if (result_is_success(result)) {
        task->count++;
    } else if (result.kind != RESULT_HALTED) {
        task->result = result;
    }
    if (task_node(runner, id)->each.mode == EACH_IN_TURN) {
        spawn_next_in_turn(runner, id);
    }
    end_if_none_is_left(runner, id);
}

const Behavior behavior_each = {each_start, each_wake, each_child_ended};

static void branch_wake(Runner *runner, TaskId id)
{
    if (task_get(runner, id)->first_child == NONE) {
        task_spawn_child(runner, id, 0);
    }
}

static void branch_start(Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    if (!task->mark || world_holder(&runner->scene->world, task->actor) == task->run) {
        branch_wake(runner, id);
    } else if (task->is_hurried) {
        task_fail(runner, id, RESULT_HALTED, NONE);
    } else {
        ARRAY_PUSH(&runner->notices, (Notice){NOTICE_WANTS, task->run, task->actor, task->result});
    }
}

const Behavior behavior_branch = {branch_start, branch_wake, behavior_pass_on};
