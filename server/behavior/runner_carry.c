// Carrying running trees over to an edited model.
#include "behavior/task.h"

#include "base/memory.h"
#include "model/likeness.h"

// Whether the owner of an affordance in use has come to offer another tree under its name.
static bool is_overridden(const Runner *runner, const Mapping *mapping, const Task *task)
{
    const Node *node = &mapping->old->nodes[task->node];
    if (task->own_scope == NONE || node->kind != NODE_USE) {
        return false;
    }
    ObjectId owner = scope_slots(&runner->scene->world.scopes, task->own_scope)[SLOT_OWNER].id;
    if (mapping_loses(mapping, NAME_OBJECT, owner)) {
        return true;
    }
    TreeId was = sparse_get(model_type_of(mapping->old, owner)->tree_of_affordance, node->target);
    TreeId is =
        sparse_get(model_type_of(mapping->next, mapping_object(mapping, owner))->tree_of_affordance,
                   mapping_id(mapping, NAME_AFFORDANCE, node->target));
    return !likeness_of_ids(mapping, NAME_TREE, was, is);
}

// Whoever is in the scope of a task is in the run's cast, or has a branch, or is named by a node.
void runner_find_upset(const Runner *runner, const Mapping *mapping, bool *is_upset)
{
    const Task *tasks = runner->tasks.all.items;
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        CHAIN_EACH (branch, runner->first_branch.items[*object], tasks, branches) {
            is_upset[tasks[branch].run] |= mapping_upsets(mapping, *object);
        }
    }
    if (mapping->keeps_trees) {
        return;
    }
    ARRAY_EACH (const Task, task, &runner->tasks.all) {
        if (task->phase != TASK_VACANT &&
            (mapping->is_node_upset.items[task->node] || is_overridden(runner, mapping, task))) {
            is_upset[task->run] = true;
        }
    }
}

void runner_halt_branches(Runner *runner, ObjectId member)
{
    const Task *tasks = runner->tasks.all.items;
    CHAIN_EACH (branch, runner->first_branch.items[member], tasks, branches) {
        runner_let_go(runner, tasks[branch].run, member, true);
    }
}

void runner_hurry(Runner *runner, RunId run)
{
    task_hurry(runner, runner->acts.items[run].root);
}

// A failure that a task keeps for later may be of a tree that it has left, and that has changed.
static void map_result(const Mapping *mapping, Result *result, NodeId keeper)
{
    if (mapping_loses(mapping, NAME_NODE, result->node) ||
        mapping_loses(mapping, NAME_TREE, result->tree)) {
        *result = result_of(RESULT_EDITED, keeper, NONE);
        return;
    }
    mapping_update(mapping, NAME_NODE, &result->node);
    mapping_update(mapping, NAME_TREE, &result->tree);
    for (size_t i = 0; i < COUNT_OF(result->objects); i++) {
        mapping_update(mapping, NAME_OBJECT, &result->objects[i]);
    }
}

// The place among the new ids of a place among the old ones.
static uint32_t map_turn(const Mapping *mapping, uint32_t cursor)
{
    while (cursor > 0 && mapping_loses(mapping, NAME_OBJECT, cursor - 1)) {
        cursor--;
    }
    return cursor == 0 ? 0 : mapping_object(mapping, cursor - 1) + 1;
}

static void map_task(const Mapping *mapping, Task *task)
{
    if (mapping->old->nodes[task->node].kind == NODE_EACH) {
        task->cursor = map_turn(mapping, task->cursor);
    }
    mapping_update(mapping, NAME_NODE, &task->node);
    mapping_update(mapping, NAME_OBJECT, &task->actor);
    map_result(mapping, &task->result, task->node);
}

static void map_ids(Runner *runner, const Mapping *mapping)
{
    World *world = &runner->scene->world;
    ARRAY_EACH (Task, task, &runner->tasks.all) {
        if (task->phase != TASK_VACANT) {
            map_task(mapping, task);
        }
    }
    ARRAY_EACH (Act, act, &runner->acts) {
        mapping_update(mapping, NAME_OBJECT, &act->lead);
        mapping_update(mapping, NAME_ZONE, &act->zone);
    }
    ARRAY_EACH (Pose, pose, &runner->poses) {
        pose->clip = world_map_symbol(world, mapping, pose->clip);
        pose->speech = world_map_symbol(world, mapping, pose->speech);
        pose->prop = world_map_symbol(world, mapping, pose->prop);
        mapping_update(mapping, NAME_OBJECT, &pose->gaze);
    }
}

void runner_carry_over(Runner *next, Runner *old, const Mapping *mapping)
{
    assert(old->notices.count == 0);
    MEMORY_SWAP(&next->tasks, &old->tasks);
    MEMORY_SWAP(&next->acts, &old->acts);
    MEMORY_SWAP(&next->agenda, &old->agenda);
    MEMORY_SWAP(&next->alarms, &old->alarms);
    MAPPING_MOVE_ROWS(mapping, &next->poses, &old->poses);
    MAPPING_MOVE_ROWS(mapping, &next->first_branch, &old->first_branch);
    lines_carry_over(&next->lines, &old->lines, mapping);
    if (!mapping->keeps_ids) {
        map_ids(next, mapping);
    }
}
