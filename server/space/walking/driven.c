#include "space/walking/driven.h"

#include "space/walking/gait.h"
#include "space/walking/standing.h"

// Any slower, it asks nobody to make room.
#define MOVING_MPS 0.2f
// Others start to dodge this long before it would hit them, and leave this much room.
#define WARNING_S 0.9f
#define SPARE_M 0.2f
#define DODGE_S 0.2f
#define DODGE_MPS 1.5f
#define DODGE_MPS2 12.0f
// No player can hit an exact spot.
#define ARRIVAL_M 0.5f

enum {
    PATIENCE_TICKS = 10 * TICKS_PER_SECOND
};

void driven_put(const Walker *walker, Vec2 at, Vec2 velocity, Vec2 facing)
{
    Body *body = walker->body;
    float speed_mps = vec2_length(velocity);
    bool is_moving = speed_mps > MOVING_MPS;
    body->is_driven = true;
    body->is_at_rest = false;
    body->position = at;
    body->velocity = velocity;
    body->heading = is_moving ? vec2_scale(velocity, 1 / speed_mps) : (Vec2){0, 0};
    body->press_m = is_moving ? RIGHT_OF_WAY_PRESS_M : 0;
    body_swing_legs(body, speed_mps);
    walker->walk->facing = facing;
    standing_take_place(walker, at);
}

Box driven_way(const Body *body)
{
    Vec2 end = vec2_along(body->position, body->velocity, WARNING_S);
    return box_widen(box_between(body->position, end), body->radius_m + WIDEST_WALL_RADIUS_M);
}

void driven_warn(const Walls *walls, const Body *driven, Body *other)
{
    Vec2 offset = vec2_sub(other->position, driven->position);
    float touch_m = driven->radius_m + other->radius_m;
    float ahead_m = vec2_dot(driven->heading, offset);
    float left_m = vec2_cross(driven->heading, offset);
    float closing_mps = vec2_dot(driven->heading, vec2_sub(driven->velocity, other->velocity));
    float lacking_m = touch_m + SPARE_M - fabsf(left_m);
    if (other->is_driven || other->fixed_ticks || lacking_m <= 0 || ahead_m <= 0 ||
        ahead_m - touch_m > closing_mps * WARNING_S) {
        return;
    }
    Vec2 aside = vec2_rotate(driven->heading, (Vec2){0, left_m < 0 ? -1 : 1});
    if (walls_run(walls, other->position, aside, lacking_m, SLIDING_RADIUS_M) <
        lacking_m - SPARE_M) {
        aside = vec2_scale(aside, -1);
        lacking_m += 2 * fabsf(left_m);
    }
    float wanted_mps = min_float(lacking_m * (1 / DODGE_S), DODGE_MPS);
    float gain_mps = max_float(wanted_mps - vec2_dot(other->velocity, aside), 0);
    other->velocity =
        vec2_along(other->velocity, aside, min_float(gain_mps, DODGE_MPS2 * TICK_SECONDS));
    other->is_at_rest = false;
}

static bool judge_walk(const Walker *walker, WalkNews *news)
{
    Walk *walk = walker->walk;
    Vec2 left = vec2_sub(walker->route->end, walker->body->position);
    bool is_there = vec2_length(left) <= max_float(walk->within_m, ARRIVAL_M);
    walk->futile_ticks = vec2_dot(left, walker->body->heading) > 0 ? 0 : walk->futile_ticks + 1;
    if (!is_there && walk->futile_ticks < PATIENCE_TICKS) {
        return false;
    }
    gait_halt(walker);
    *news = is_there ? WALK_ARRIVED : WALK_STUCK;
    return true;
}

bool driven_step(const Walker *walker, WalkNews *news)
{
    Body *body = walker->body;
    if (body->is_walking) {
        return !walker->walk->is_endless && judge_walk(walker, news);
    }
    bool owes_report = body->owes_turn_report;
    body->is_turning = body->owes_turn_report = false;
    *news = WALK_TURNED;
    return owes_report;
}
