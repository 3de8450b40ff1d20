// The behaviour tree that holds an object, with its tasks laid over it.
#include "behavior/task.h"
#include "sim/internal.h"
#include "sim/view_mind.h"

enum {
    // Beyond this, only what is active is shown.
    MOST_NODES = 500
};

typedef struct {
    const Runner *runner;
    ObjectId object;
    Arena *arena;
    uint32_t node_count;
} Drawing;

// Of an `each`, the object's own branch is shown if it has one.
static TaskId below_branch(const Drawing *drawing, TaskId each)
{
    const Task *tasks = drawing->runner->tasks.all.items;
    TaskId chosen = tasks[each].first_child;
    CHAIN_EACH (branch, tasks[each].first_child, tasks, siblings) {
        chosen = tasks[branch].actor == drawing->object ? branch : chosen;
    }
    return chosen;
}

static TaskId find_child(const Drawing *drawing, TaskId parent, NodeId node)
{
    const Task *tasks = drawing->runner->tasks.all.items;
    CHAIN_EACH (child, parent == NONE ? NONE : tasks[parent].first_child, tasks, siblings) {
        if (tasks[child].node == node) {
            return child;
        }
    }
    return NONE;
}

static NodeView draw(Drawing *drawing, NodeId id, TaskId task)
{
    const Node *node = &drawing->runner->scene->model->nodes[id];
    NodeView view = {node->source ? node->source : "do", task != NONE};
    if (node->detail) {
        view.label = arena_printf(drawing->arena, "%s %s", view.label, node->detail);
    }
    const NodeId *children = node->children;
    uint32_t child_count = node->child_count;
    if (task != NONE && node->kind == NODE_EACH) {
        task = below_branch(drawing, task);
    }
    TaskId called = task == NONE ? NONE : task_get(drawing->runner, task)->first_child;
    if (called != NONE && (node->kind == NODE_USE || node->kind == NODE_CALL)) {
        children = &task_get(drawing->runner, called)->node;
        child_count = 1;
    }
    NodeView *views = ARENA_NEW(drawing->arena, NodeView, child_count);
    view.children = views;
    for (uint32_t i = 0; i < child_count; i++) {
        TaskId child = find_child(drawing, task, children[i]);
        if (drawing->node_count++ < (child == NONE ? MOST_NODES : 4 * MOST_NODES)) {
            views[view.child_count++] = draw(drawing, children[i], child);
        }
    }
    return view;
}

const NodeView *view_tree(const Sim *sim, ObjectId object, Arena *arena)
{
    RunId run = world_holder(&sim->scene.world, object);
    TaskId root = run == NONE ? NONE : sim->runner.acts.items[run].root;
    if (root == NONE) {
        return NULL;
    }
    Drawing drawing = {&sim->runner, object, arena};
    NodeView view = draw(&drawing, task_get(&sim->runner, root)->node, root);
    return arena_copy(arena, &view, 1, sizeof view);
}
