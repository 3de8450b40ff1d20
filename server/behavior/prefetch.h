// In a large world, a task that wakes is in no cache, nor is anything that it reads. These start
// the loads early, and change nothing.
#pragma once

#include "behavior/task.h"

enum {
    PREFETCH_TASKS = 24, // how far ahead
    PREFETCH_SLOTS = 8,
};

static inline void prefetch_task(const Runner *runner, TaskId id)
{
    const char *bytes = (const char *)task_get(runner, id);
    __builtin_prefetch(bytes);
    __builtin_prefetch(bytes + sizeof(Task) - 1);
}

static inline void prefetch_surroundings(const Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    const Value *slots = scope_slots(&runner->scene->world.scopes, task->scope);
    __builtin_prefetch(slots - 1);
    __builtin_prefetch(slots + 3);
    __builtin_prefetch(&runner->acts.items[task->run]);
    if (task->parent != NONE) {
        prefetch_task(runner, task->parent);
    }
}

static inline void prefetch_cast(const Runner *runner, TaskId id)
{
    const Scene *scene = runner->scene;
    ScopeId scope = task_get(runner, id)->scope;
    const Value *slots = scope_slots(&scene->world.scopes, scope);
    uint32_t count = min_u32(scope_size(&scene->world.scopes, scope), PREFETCH_SLOTS);
    for (uint32_t i = 0; i < count; i++) {
        if (slots[i].kind == VALUE_OBJECT && model_is_actor(scene->model, slots[i].id)) {
            walkers_prefetch(scene->walkers, slots[i].id);
            __builtin_prefetch(&scene->model->objects[slots[i].id].radius_m);
            __builtin_prefetch(&runner->lines.places.items[slots[i].id]);
        }
    }
}

// In three steps, since a task says where its scope is, and the scope whom it is about.
static inline void prefetch_agenda(const Runner *runner)
{
    if (runner->agenda.count >= PREFETCH_TASKS) {
        const TaskId *end = runner->agenda.items + runner->agenda.count;
        prefetch_task(runner, end[-PREFETCH_TASKS]);
        prefetch_surroundings(runner, end[-PREFETCH_TASKS * 2 / 3]);
        prefetch_cast(runner, end[-PREFETCH_TASKS / 3]);
    }
}
