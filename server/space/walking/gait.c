#include "space/walking/gait.h"

#include "base/ticks.h"
#include "space/walking/crowding.h"
#include "space/walking/standers.h"
#include "space/walking/standing.h"

#include <float.h>

#define ACCELERATION_MPS2 3.8f
// Runners reach their speed, and lose it, within this time.
#define SPRINT_S 0.8f
// Gentler than it can brake, so that it does not overshoot.
#define BRAKING_PART 0.7f
#define LAST_STEP_S 0.12f
// It arrives still slowing down, and comes to rest this much further on.
#define COAST_M 0.22f
#define HURRY 1.1f
#define SIDESTEP_MPS 1.0f
#define BACKING_MPS 0.6f
// Someone idle who is shoved keeps this part of their speed. A packed group would take long to
// spread if each stopped after every shove.
#define SHOVED_MOMENTUM 0.85f
#define STILL_MPS 0.01f

// In a throng it minds only the collisions that are close at hand.
#define HORIZON_S 1.2f
#define HORIZON_LOSS_PER_CROWDING_S 0.2f
#define SHORTEST_HORIZON_S 0.35f
// It looks at the point this far along its route.
#define LOOK_ALONG_M 1.2f

// The most that anyone turns in a tick: 18 degrees.
#define FULL_TURN ((Vec2){0.95105652f, 0.30901699f})
// Walking, it closes this part of the angle in a tick, which smooths out dodges.
#define TURN_EASE 0.35f
#define TURN_NO_MORE_M 0.15f

static Vec2 limit_length(Vec2 vector, float most)
{
    return vec2_scale(vector, most / max_float(vec2_length(vector), most + FLT_MIN));
}

static float acceleration_mps2(const Walk *walk)
{
    return max_float(ACCELERATION_MPS2, walk->speed_mps * (1 / SPRINT_S));
}

// The fastest speed from which it can still stop where it means to.
static float stopping_speed(const Walk *walk, float distance_m)
{
    float left_m = max_float(distance_m - max_float(walk_arrival_m(walk) - COAST_M, 0), 0);
    float braking_mps = sqrtf(2 * BRAKING_PART * acceleration_mps2(walk) * left_m);
    return min_float(braking_mps, left_m * (1 / LAST_STEP_S));
}

static Intent find_intent(const Walker *walker)
{
    const Walk *walk = walker->walk;
    Vec2 offset = vec2_sub(walk->target, walker->body->position);
    float distance_m = vec2_length(offset);
    float pace_mps = walk->speed_mps * crowding_pace(walker);
    if (walk->is_last_leg) {
        pace_mps = min_float(pace_mps, stopping_speed(walk, distance_m));
    }
    return (Intent){.heading = vec2_scale(offset, 1 / max_float(distance_m, 1e-6f)),
                    .pace_mps = pace_mps,
                    .distance_m = distance_m};
}

static Vec2 find_course(const Surroundings *around, const Walker *walker, const Intent *intent)
{
    const Walk *walk = walker->walk;
    float ahead_m = intent->distance_m;
    if (walk->is_last_leg) {
        ahead_m = max_float(ahead_m - walk_arrival_m(walk), 0);
    }
    Vec2 course = crowding_give_berth(walker, intent->heading);
    course = standers_go_round(around, walker, course, ahead_m);
    return walker->body->detour_side ? course : crowding_bend(walker, course, ahead_m);
}

// The velocity that the walker would like to reach.
static Vec2 find_aim(const Walk *walk, const Intent *intent)
{
    if (walk->backing_ticks > 0) {
        return vec2_scale(intent->heading, -BACKING_MPS);
    }
    Vec2 velocity = vec2_scale(intent->course, intent->pace_mps);
    if (walk->is_endless && walk->is_last_leg) {
        velocity = limit_length(vec2_add(velocity, walk->drift), walk->speed_mps);
    }
    if (!walk->keeps_facing && intent->distance_m > TURN_NO_MORE_M) {
        // It turns before it strides off.
        float alignment = vec2_dot(walk->facing, intent->course);
        velocity = vec2_scale(velocity, clamp_float(0.7f + 0.6f * alignment, 0.2f, 1));
    }
    return velocity;
}

static void ask_avoider(const Surroundings *around, const Walker *walker, const Intent *intent,
                        Avoider *avoider)
{
    const Body *body = walker->body;
    const Walk *walk = walker->walk;
    Vec2 aim = {0, 0};
    float top_speed_mps = SIDESTEP_MPS;
    avoider->momentum = 0;
    avoider->horizon_s =
        max_float(HORIZON_S - walk->crowding * HORIZON_LOSS_PER_CROWDING_S, SHORTEST_HORIZON_S);
    if (walk->has_route) {
        aim = find_aim(walk, intent);
        top_speed_mps = clamp_float(walk->speed_mps * HURRY, SIDESTEP_MPS, TOP_SPEED_MPS);
        if (walk->is_last_leg) {
            // What lies beyond the place where it stops is no danger.
            avoider->horizon_s =
                clamp_float(intent->distance_m, SHORTEST_HORIZON_S, avoider->horizon_s);
        }
    } else if (!body->is_walking) {
        aim = standing_keep_place(around, walker);
        avoider->momentum = vec2_dot(aim, aim) == 0 ? SHOVED_MOMENTUM : 0;
    }
    Vec2 change =
        limit_length(vec2_sub(aim, body->velocity), acceleration_mps2(walk) * TICK_SECONDS);
    avoider->wanted = vec2_add(body->velocity, change);
    avoider->top_speed_mps = max_float(top_speed_mps, vec2_length(avoider->wanted));
    avoider->wall_gap_m = walk->wall_gap_m;
    avoider->wall_radius_m = body_wall_radius(body);
}

void gait_intend(const Surroundings *around, WalkerBatch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        const Walker *walker = &batch->walkers[i];
        batch->intents[i] = walker->walk->has_route ? find_intent(walker) : (Intent){0};
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->walkers[i].walk->has_route) {
            batch->intents[i].course = find_course(around, &batch->walkers[i], &batch->intents[i]);
        }
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        ask_avoider(around, &batch->walkers[i], &batch->intents[i], &batch->avoiders[i]);
    }
}

static Vec2 turn_fully(Vec2 facing, Vec2 toward)
{
    Vec2 turn = {FULL_TURN.x, vec2_cross(facing, toward) < 0 ? -FULL_TURN.y : FULL_TURN.y};
    return vec2_toward((Vec2){0, 0}, vec2_rotate(facing, turn), facing);
}

bool gait_turn(const Walker *walker)
{
    Walk *walk = walker->walk;
    bool is_last = vec2_dot(walk->facing, walk->asked_facing) >= FULL_TURN.x;
    walk->facing = is_last ? walk->asked_facing : turn_fully(walk->facing, walk->asked_facing);
    return is_last;
}

// At speed it looks where it goes. Jostled at a crawl, it keeps looking along its way.
static void look_ahead(const Walker *walker, const Intent *intent)
{
    Walk *walk = walker->walk;
    float way_mps = intent->distance_m > TURN_NO_MORE_M ? 0.4f * intent->pace_mps : 0;
    Vec2 look = vec2_along(walker->body->velocity, intent->heading, way_mps);
    float length = vec2_length(look);
    bool is_shuffling = way_mps == 0 && !walk->is_endless;
    if (is_shuffling ||
        length < 0.2f * (way_mps > 0 ? intent->pace_mps : walk->speed_mps) + STILL_MPS) {
        return;
    }
    look = vec2_scale(look, 1 / length);
    if (vec2_dot(look, walk->facing) < 0.65f) {
        walk->facing = turn_fully(walk->facing, look);
    } else {
        Vec2 between = vec2_along(walk->facing, vec2_sub(look, walk->facing), TURN_EASE);
        walk->facing = vec2_scale(between, 1 / vec2_length(between));
    }
}

// Near a corner it already looks round it.
static Vec2 look_along_route(const Walk *walk, const Intent *intent)
{
    if (intent->distance_m >= LOOK_ALONG_M || walk->is_last_leg || !walk->has_route) {
        return intent->heading;
    }
    Vec2 way = vec2_along(vec2_scale(intent->heading, intent->distance_m), walk->onward,
                          LOOK_ALONG_M - intent->distance_m);
    return vec2_toward((Vec2){0, 0}, way, intent->heading);
}

static void move(const Surroundings *around, const Walker *walker, const Intent *intent,
                 const Avoidance *answer)
{
    Body *body = walker->body;
    Walk *walk = walker->walk;
    Vec2 velocity = answer->velocity;
    bool is_still = !body->is_walking && vec2_dot(velocity, velocity) < STILL_MPS * STILL_MPS;
    // Only a second still tick shows that standing still breaks no constraint.
    body->is_at_rest =
        is_still && vec2_dot(body->velocity, body->velocity) == 0 && !walk->is_returning;
    body->velocity = is_still ? (Vec2){0, 0} : velocity;
    body->position = vec2_along(body->position, body->velocity, TICK_SECONDS);
    float speed_mps = vec2_length(velocity);
    body_swing_legs(body, is_still ? 0 : speed_mps);
    walk->wall_gap_m = answer->wall_gap_m - speed_mps * TICK_SECONDS;
    body->heading = look_along_route(walk, intent);
    if (walk->has_route) {
        crowding_notice(around->walls, walker, answer);
        walk->drift = (Vec2){0, 0};
    }
}

void gait_move(const Surroundings *around, const WalkerBatch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        move(around, &batch->walkers[i], &batch->intents[i], &batch->answers[i]);
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        const Walker *walker = &batch->walkers[i];
        if (walker->walk->has_route && !walker->walk->keeps_facing) {
            look_ahead(walker, &batch->intents[i]);
        }
    }
}

void gait_halt(const Walker *walker)
{
    Body *body = walker->body;
    Walk *walk = walker->walk;
    if (body->is_walking) {
        float coasting_s = vec2_length(body->velocity) / acceleration_mps2(walk);
        standing_take_place(walker, vec2_along(body->position, body->velocity, coasting_s / 2));
    }
    body->is_walking = false;
    body->has_right_of_way = false;
    body->heading = (Vec2){0, 0};
    body->press_m = 0;
    body->blocked_ticks = 0;
    body->detour_side = 0;
    walk->has_route = false;
    walk->wants_route = false;
    walk->settling_ticks = 0;
    walk->backing_ticks = 0;
    walk->crowding = 0;
    walk->past_crowding = 0;
    walk->lopsidedness = 0;
}

void gait_fix(const Walker *walker, uint8_t ticks)
{
    Body *body = walker->body;
    body->fixed_ticks = ticks;
    standing_take_place(walker, body->position);
    body->is_at_rest = false;
    body->velocity = (Vec2){0, 0};
}
