// Verbs for the hands, the head and the voice. Where branches overlap, the newest is seen.
#include "behavior/behaviors.h"

#include <string.h>

// How long a line stays up when its author gives no time.
#define LINE_BASE_SECONDS 1.5
#define LINE_SECONDS_PER_BYTE 0.05

static Pose *pose_of(Runner *runner, TaskId id)
{
    return &runner->poses.items[task_get(runner, id)->actor];
}

static SymbolId first_argument_symbol(Runner *runner, TaskId id)
{
    Value value = task_value(runner, id, &task_node(runner, id)->arguments[0]);
    return value.kind == VALUE_SYMBOL ? value.id : NONE;
}

static void play_start(Runner *runner, TaskId id)
{
    if (task_last_for(runner, id,
                      task_number(runner, id, &task_node(runner, id)->arguments[1], 0))) {
        pose_of(runner, id)->gesture = id;
        pose_of(runner, id)->clip = first_argument_symbol(runner, id);
        pose_of(runner, id)->clip_tick = runner->scene->world.tick;
    }
}

static void play_stop(Runner *runner, TaskId id)
{
    Pose *pose = pose_of(runner, id);
    if (pose->gesture == id) {
        pose->gesture = NONE;
        pose->clip = NONE;
    }
}

const Behavior behavior_play = {.start = play_start, .wake = task_succeed, .stop = play_stop};

static void say_start(Runner *runner, TaskId id)
{
    World *world = &runner->scene->world;
    SymbolId line = first_argument_symbol(runner, id);
    if (line == NONE) {
        task_fail(runner, id, RESULT_NO_ARGUMENT, NONE);
        return;
    }
    const char *text = symbols_text(&world->symbols, line);
    TraceRecord *record = world_trace(world, TRACE_SAY);
    if (record) {
        record->id = runner->acts.items[task_get(runner, id)->run].serial;
        record->object = task_get(runner, id)->actor;
        record->text = trace_keep(&world->trace, text);
    }
    double reading_time = LINE_BASE_SECONDS + LINE_SECONDS_PER_BYTE * (double)strlen(text);
    if (task_last_for(
            runner, id,
            task_number(runner, id, &task_node(runner, id)->arguments[1], reading_time))) {
        pose_of(runner, id)->line = id;
        pose_of(runner, id)->speech = line;
    }
}

static void say_stop(Runner *runner, TaskId id)
{
    Pose *pose = pose_of(runner, id);
    if (pose->line == id) {
        pose->line = NONE;
        pose->speech = NONE;
    }
}

const Behavior behavior_say = {.start = say_start, .wake = task_succeed, .stop = say_stop};

// Also `stow`, which has no argument.
static void hold_start(Runner *runner, TaskId id)
{
    pose_of(runner, id)->prop = first_argument_symbol(runner, id);
    task_succeed(runner, id);
}

const Behavior behavior_hold = {.start = hold_start};

static void look_at_start(Runner *runner, TaskId id)
{
    Reading reading = task_reading(runner, id);
    Place place;
    reading_place(&reading, &task_node(runner, id)->arguments[0], &place);
    bool is_visible = place.object != task_get(runner, id)->actor &&
                      place.object < runner->scene->model->first_crowd;
    pose_of(runner, id)->gaze = is_visible ? place.object : NONE;
    task_succeed(runner, id);
}

const Behavior behavior_look_at = {.start = look_at_start};
