// Verbs for loose things. What an actor takes stays in hand after the event, until it is put down.
#include "behavior/behaviors.h"

#include "logic/handling.h"

#define REACH_M 2.5f

// Returns NONE if the task has failed instead.
static ObjectId find_thing_in_reach(Runner *runner, TaskId id)
{
    const Scene *scene = runner->scene;
    ObjectId actor = task_get(runner, id)->actor;
    Reading reading = task_reading(runner, id);
    ObjectId thing = reading_object(&reading, &task_node(runner, id)->arguments[0]);
    if (thing == NONE || !model_is_loose(scene->model, thing)) {
        task_fail(runner, id, RESULT_NOT_LOOSE, thing);
        return NONE;
    }
    Footing footing = scene_footing(scene, thing);
    bool is_lying = footing == FOOTING_GROUND || footing == FOOTING_STRANDED;
    float away_m = vec2_distance(scene_position(scene, actor), scene_position(scene, thing));
    if (scene_thing(scene, thing)->carrier != actor && (!is_lying || away_m > REACH_M)) {
        task_fail(runner, id, RESULT_OUT_OF_REACH, thing);
        return NONE;
    }
    return thing;
}

static void take_start(Runner *runner, TaskId id)
{
    ObjectId thing = find_thing_in_reach(runner, id);
    if (thing != NONE) {
        handling_take(runner->scene, task_get(runner, id)->actor, thing);
        task_succeed(runner, id);
    }
}

const Behavior behavior_take = {.start = take_start};

static void put_down_start(Runner *runner, TaskId id)
{
    handling_put_down(runner->scene, task_get(runner, id)->actor);
    task_succeed(runner, id);
}

const Behavior behavior_put_down = {.start = put_down_start};

static void use_up_start(Runner *runner, TaskId id)
{
    ObjectId thing = find_thing_in_reach(runner, id);
    if (thing != NONE) {
        handling_remove(runner->scene, thing);
        task_succeed(runner, id);
    }
}

const Behavior behavior_use_up = {.start = use_up_start};
