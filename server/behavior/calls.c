// Running another tree: an affordance of an object, or a named subtree.
#include "behavior/behaviors.h"

static Value find_argument(Runner *runner, TaskId id, const Slot *slot)
{
    const Node *node = task_node(runner, id);
    for (uint32_t i = 0; i < node->named_count; i++) {
        if (node->named[i].name == slot->symbol) {
            return task_value(runner, id, &node->named[i].operand);
        }
    }
    return slot->fallback;
}

// The first `given_count` slots are given, and the rest come from the node's named arguments.
static void enter(Runner *runner, TaskId id, TreeId tree_id, const Value *given,
                  uint32_t given_count)
{
    Scene *scene = runner->scene;
    const Tree *tree = &scene->model->trees[tree_id];
    ScopeId scope = scope_make(&scene->world.scopes, tree->scope_size);
    task_get(runner, id)->own_scope = scope;

    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        Value value =
            slot < given_count ? given[slot] : find_argument(runner, id, &tree->slots[slot]);
        if (value.kind == VALUE_NONE) {
            task_fail(runner, id, RESULT_NO_ARGUMENT, NONE);
            return;
        }
        scope_slots(&scene->world.scopes, scope)[slot] = value;
    }

    Reading reading = reading_of_scope(scene, scope);
    Result pre = result_of_condition(&reading, task_get(runner, id)->node, tree_id);
    if (result_is_success(pre)) {
        task_spawn(runner, id, tree->root);
    } else {
        task_close(runner, id, pre);
    }
}

static void use_start(Runner *runner, TaskId id)
{
    const Node *node = task_node(runner, id);
    Reading reading = task_reading(runner, id);
    ObjectId user = reading_object(&reading, &node->subject);
    ObjectId owner = reading_object(&reading, &node->arguments[0]);
    if (user == NONE || owner == NONE) {
        task_fail(runner, id, RESULT_NO_ARGUMENT, NONE);
        return;
    }
    TreeId tree =
        sparse_get(model_type_of(runner->scene->model, owner)->tree_of_affordance, node->target);
    if (tree == NONE) {
        task_fail(runner, id, RESULT_NOT_OFFERED, owner);
        return;
    }
    task_get(runner, id)->actor = user;
    Value given[] = {[SLOT_USER] = value_object(user), [SLOT_OWNER] = value_object(owner)};
    enter(runner, id, tree, given, COUNT_OF(given));
}

const Behavior behavior_use = {.start = use_start, .child_ended = behavior_pass_on};

static void call_start(Runner *runner, TaskId id)
{
    enter(runner, id, task_node(runner, id)->target, NULL, 0);
}

const Behavior behavior_call = {.start = call_start, .child_ended = behavior_pass_on};
