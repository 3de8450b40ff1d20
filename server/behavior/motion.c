// Verbs that move a body. An actor has one motion at a time: a walk, a turn on the spot, or a
// spell off stage.
#include "behavior/aim.h"
#include "behavior/behaviors.h"

#include "logic/handling.h"
#include "logic/shows.h"

// A task's `news` is 0, or the WalkNews that woke it plus 1.
#define NEWS_OF(walk_news) ((uint8_t)((walk_news) + 1))

// A task's `mark` says whether it is headed for a stopover. Its `cursor` is one of these.
enum {
    STAGE_SETTING_OUT,
    STAGE_WALKING,
    STAGE_TURNING,
};

// A tracked point must move this far before the walk is renewed, so that being stuck shows.
#define RENEWAL_M 0.1f

typedef struct {
    Aim (*aim)(const Aiming *aiming);
    float default_pace;
    bool turns_at_end;
} Walk;

static const Walk walks[VERB_COUNT] = {
    [VERB_GO_TO] = {aim_go_to, 1},
    [VERB_STAND_AT] = {aim_stand_at, 1, .turns_at_end = true},
    [VERB_APPROACH] = {aim_approach, 1, .turns_at_end = true},
    [VERB_WANDER] = {aim_wander, 1},
    [VERB_ACCOMPANY] = {aim_accompany, 1},
    [VERB_QUEUE] = {aim_queue, 1, .turns_at_end = true},
    [VERB_SURROUND] = {aim_surround, 1, .turns_at_end = true},
    [VERB_LEAVE] = {aim_leave, 1},
    [VERB_BACK_AWAY] = {aim_back_away, 1},
    [VERB_FLEE] = {aim_flee, 2.6f},
    [VERB_CUT_OFF] = {aim_cut_off, 2.6f},
};

void runner_hear_walkers(Runner *runner, WalkReports reports)
{
    uint32_t queued = runner->agenda.count;
    for (uint32_t i = 0; i < reports.count; i++) {
        TaskId id = runner->poses.items[reports.items[i].walker].motion;
        if (id != NONE) {
            task_get(runner, id)->news = NEWS_OF(reports.items[i].news);
            task_queue(runner, id);
        }
    }
    runner_keep_order(runner, queued);
}

// Ends the actor's present motion: a turn has lost nothing, but a walk has failed.
static void take_legs(Runner *runner, TaskId id)
{
    ObjectId actor = task_get(runner, id)->actor;
    TaskId rival = runner->poses.items[actor].motion;
    if (rival != NONE && task_get(runner, rival)->cursor == STAGE_TURNING) {
        task_succeed(runner, rival);
    } else if (rival != NONE) {
        task_fail(runner, rival, RESULT_INTERRUPTED, actor);
    }
    runner->poses.items[actor].motion = id;
}

static void motion_stop(Runner *runner, TaskId id)
{
    ObjectId actor = task_get(runner, id)->actor;
    if (runner->poses.items[actor].motion == id) {
        runner->poses.items[actor].motion = NONE;
        walkers_stop(runner->scene->walkers, actor);
        shows_update(runner->scene, actor);
    }
}

static bool has_posture(const Runner *runner, ObjectId actor)
{
    return runner->scene->shown.items[actor].posture != NONE;
}

// Turns to the verb's place, or the way that its spot faces, and then succeeds.
static void turn(Runner *runner, TaskId id)
{
    Scene *scene = runner->scene;
    Task *task = task_get(runner, id);
    const Node *node = task_node(runner, id);
    task->cursor = STAGE_TURNING;
    task_cancel_timer(runner, id);
    walkers_stop(scene->walkers, task->actor);

    Reading reading = task_reading(runner, id);
    Place place;
    Vec2 facing = scene_facing(scene, task->actor);
    if (reading_place(&reading, &node->arguments[0], &place)) {
        if (node->verb != VERB_STAND_AT && (node->verb != VERB_QUEUE || !place.is_spot)) {
            facing = vec2_toward(scene_position(scene, task->actor), place.point, facing);
        } else if (place.is_spot) {
            facing = place.facing;
        }
    }
    if (walkers_face(scene->walkers, task->actor, facing)) {
        task_succeed(runner, id);
    }
}

static void face_start(Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    TaskId rival = runner->poses.items[task->actor].motion;
    bool is_walking = rival != NONE && task_get(runner, rival)->cursor != STAGE_TURNING;
    // Someone who walks or sits cannot turn on the spot, and has nothing to wait for.
    if (task->is_hurried || is_walking || has_posture(runner, task->actor)) {
        task_succeed(runner, id);
        return;
    }
    take_legs(runner, id);
    turn(runner, id);
}

const Behavior behavior_face = {.start = face_start, .wake = task_succeed, .stop = motion_stop};

static void arrive(Runner *runner, TaskId id)
{
    if (walks[task_node(runner, id)->verb].turns_at_end) {
        turn(runner, id);
    } else {
        task_succeed(runner, id);
    }
}

// Returns false if the goal is walled off.
static bool follow(Runner *runner, TaskId id, Aim *aim)
{
    Scene *scene = runner->scene;
    Task *task = task_get(runner, id);
    if (aim->goal.keeps_facing) {
        walkers_face(scene->walkers, task->actor, aim->facing);
    }
    bool is_same = task->cursor == STAGE_WALKING && !aim->goal.is_endless &&
                   task->mark == aim->is_stopover &&
                   vec2_distance(aim->goal.point, task->point) < RENEWAL_M;
    if (is_same) {
        return true;
    }
    task->cursor = STAGE_WALKING;
    task->point = aim->goal.point;
    task->mark = aim->is_stopover;
    aim->goal.has_right_of_way =
        rank_level(scene->world.holds.items[task->actor].rank) >= LEVEL_STORY;
    // A posture that came in mid-walk may have fixed the walker at a pause.
    walkers_fix(scene->walkers, task->actor, false);
    return walkers_go(scene->walkers, task->actor, &aim->goal);
}

static void stand(Runner *runner, TaskId id, Vec2 facing)
{
    Task *task = task_get(runner, id);
    task->cursor = STAGE_SETTING_OUT;
    walkers_stop(runner->scene->walkers, task->actor);
    if (vec2_dot(facing, facing) > 0) {
        walkers_face(runner->scene->walkers, task->actor, facing);
    }
}

static Aim choose_aim(Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    Aiming aiming = {
        .scene = runner->scene,
        .node = task_node(runner, id),
        .reading = task_reading(runner, id),
        .random = task_random(runner, id),
        .lines = &runner->lines,
        .actor = task->actor,
        .position = scene_position(runner->scene, task->actor),
        .default_zone = runner->acts.items[task->run].zone,
        .distance_m = task->distance_m,
        .speed_mps = task->speed_mps,
        .is_under_way = task->cursor == STAGE_WALKING,
    };
    return walks[aiming.node->verb].aim(&aiming);
}

static void take_aim(Runner *runner, TaskId id)
{
    ObjectId actor = task_get(runner, id)->actor;
    Aim aim = choose_aim(runner, id);
    if (aim.kind == AIM_THERE) {
        arrive(runner, id);
    } else if (aim.kind == AIM_NO_PLACE) {
        task_fail(runner, id, RESULT_NO_PLACE, actor);
    } else if (aim.kind == AIM_WALLED_OFF || (aim.kind == AIM_WALK && !follow(runner, id, &aim))) {
        task_fail(runner, id, RESULT_WALLED_OFF, actor);
    } else {
        if (aim.kind == AIM_STAND) {
            stand(runner, id, aim.facing);
        }
        if (aim.again_ticks) {
            task_sleep(runner, id, aim.again_ticks);
        }
    }
}

static float read_argument(Runner *runner, TaskId id, ArgumentKind kind, float fallback)
{
    const Node *node = task_node(runner, id);
    for (uint32_t i = 0; i < VERB_MOST_ARGUMENTS; i++) {
        if (verb_table[node->verb].arguments[i] == kind) {
            double number = task_number(runner, id, &node->arguments[i], fallback);
            return (float)fmax(-1, fmin(number, 2.0 * LIMIT_GROUND_M));
        }
    }
    return fallback;
}

static void walk_start(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    if (task->is_hurried) {
        task_succeed(runner, id);
        return;
    }
    if (has_posture(runner, task->actor)) {
        task_fail(runner, id, RESULT_IN_POSTURE, task->actor);
        return;
    }
    float pace =
        read_argument(runner, id, ARGUMENT_PACE, walks[task_node(runner, id)->verb].default_pace);
    pace =
        fmaxf((float)verb_paces[0].factor, fminf(pace, (float)verb_paces[PACE_COUNT - 1].factor));
    task->speed_mps = scene_speed(runner->scene, task->actor) * pace;
    task->distance_m = read_argument(runner, id, ARGUMENT_DISTANCE, -1);
    take_legs(runner, id);
    lines_leave(&runner->lines, task->actor);
    handling_climb_down(runner->scene, task->actor);
    take_aim(runner, id);
}

static void walk_wake(Runner *runner, TaskId id)
{
    Task *task = task_get(runner, id);
    uint8_t news = task->news;
    task->news = 0;
    if (task->cursor == STAGE_TURNING) {
        task_succeed(runner, id);
    } else if (task->mark && (news == NEWS_OF(WALK_ARRIVED) || news == NEWS_OF(WALK_STUCK))) {
        task->cursor = STAGE_SETTING_OUT;
        take_aim(runner, id);
    } else if (news == NEWS_OF(WALK_ARRIVED)) {
        arrive(runner, id);
    } else if (news == NEWS_OF(WALK_STUCK)) {
        Vec2 end;
        bool has_way =
            navigator_walk_end(runner->scene->navigator, scene_position(runner->scene, task->actor),
                               task->point, &end);
        task_fail(runner, id, has_way ? RESULT_STUCK : RESULT_WALLED_OFF, task->actor);
    } else {
        take_aim(runner, id);
    }
}

// Whoever has got to the head of a queue keeps that place until they walk on.
static void walk_stop(Runner *runner, TaskId id)
{
    const Task *task = task_get(runner, id);
    if (runner->poses.items[task->actor].motion == id && !result_is_success(task->result)) {
        lines_leave(&runner->lines, task->actor);
    }
    motion_stop(runner, id);
}

const Behavior behavior_walk = {.start = walk_start, .wake = walk_wake, .stop = walk_stop};

static void trace_coming(Scene *scene, TraceKind kind, ObjectId actor)
{
    TraceRecord *record = world_trace(&scene->world, kind);
    if (record) {
        record->object = actor;
    }
}

static void vanish_start(Runner *runner, TaskId id)
{
    Scene *scene = runner->scene;
    ObjectId actor = task_get(runner, id)->actor;
    if (task_get(runner, id)->is_hurried) {
        task_succeed(runner, id);
        return;
    }
    take_legs(runner, id);
    lines_leave(&runner->lines, actor);
    // A player must not lose sight of whom they have, so that one only waits.
    if (world_player(&scene->world, actor) == NONE &&
        scene_footing(scene, actor) != FOOTING_LIFTED) {
        walkers_stop(scene->walkers, actor);
        handling_send_off(scene, actor);
        trace_coming(scene, TRACE_REMOVE, actor);
    }
}

static void come_back(Runner *runner, TaskId id)
{
    Scene *scene = runner->scene;
    ObjectId actor = task_get(runner, id)->actor;
    Reading reading = task_reading(runner, id);
    Place place;
    bool has_place = reading_place(&reading, &task_node(runner, id)->arguments[0], &place);
    handling_bring_in(scene, actor, has_place ? place.point : scene_position(scene, actor),
                      has_place && place.is_spot ? place.facing : scene_facing(scene, actor));
    trace_coming(scene, TRACE_SPAWN, actor);
}

static void vanish_stop(Runner *runner, TaskId id)
{
    ObjectId actor = task_get(runner, id)->actor;
    if (runner->poses.items[actor].motion == id &&
        scene_footing(runner->scene, actor) == FOOTING_OFF_STAGE) {
        come_back(runner, id);
    }
    motion_stop(runner, id);
}

// The end of the walk or turn that it has replaced may yet be reported.
static void vanish_wake(Runner *runner, TaskId id)
{
    task_get(runner, id)->news = 0;
}

const Behavior behavior_vanish = {.start = vanish_start, .wake = vanish_wake, .stop = vanish_stop};
