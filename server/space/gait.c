#include "space/gait.h"

#include "base/ticks.h"
#include "space/standers.h"

#define ACCELERATION_MPS2 3.0f
// Runners reach their speed, and lose it, within this time.
#define SPRINT_S 0.8f
// Gentler than it can brake, so that it does not overshoot.
#define BRAKING_PART 0.7f
#define LAST_STEP_S 0.12f
// It arrives still slowing down, and comes to rest this much further on.
#define COAST_M 0.22f
#define EXACT_M 0.02f
#define HURRY 1.1f
#define SIDESTEP_MPS 1.0f
#define STILL_MPS 0.02f

#define HORIZON_S 1.2f
#define HORIZON_LOSS_S 0.0f
#define HEADWAY 0.0f
#define HEADWAY_T 20.0f
#define NEAR_GAIN 0.0f
#define TEMPER 1.0f
#define SHORTEST_HORIZON_S 0.4f

// It is held up when it makes less than this part of its pace.
#define HELD_UP_PART 0.35f
#define PRESS_M 0.12f
// Held up, everyone bears a little to the right, which undoes any symmetry.
#define BEAR_RIGHT_PER_TICK 0.03f
#define MOST_BEAR_RIGHT 0.4f
#define SETTLE_TICKS_PER_M 15.0f
#define PROGRESS_M 0.2f

// The most that anyone turns in a tick: 18 degrees.
#define FULL_TURN ((Vec2){0.95105652f, 0.30901699f})
// Walking, it closes this part of the angle in a tick, which smooths out dodges.
#define TURN_EASE 0.35f
#define TURN_NO_MORE_M 0.15f

enum {
    PATIENCE_TICKS = 30,
    PRESS_RAMP_TICKS = 20,
    MOST_BLOCKED_TICKS = 100,
    DOUBT_TICKS = 8 * TICKS_PER_SECOND,
    DESPAIR_TICKS = 8 * TICKS_PER_SECOND,
    LONGEST_FUTILE_TICKS = 120 * TICKS_PER_SECOND,
};

static Vec2 limit_length(Vec2 vector, float most)
{
    float length_sq = vec2_dot(vector, vector);
    return length_sq > most * most ? vec2_scale(vector, most / sqrtf(length_sq)) : vector;
}

static float acceleration_mps2(const Walk *walk)
{
    return max_float(ACCELERATION_MPS2, walk->speed_mps * (1 / SPRINT_S));
}

static float arrival_m(const Walk *walk)
{
    return walk->is_exact ? EXACT_M : max_float(walk->within_m, EXACT_M);
}

// The fastest speed from which it can still stop where it means to.
static float stopping_speed(const Walk *walk, float distance_m)
{
    float left_m = max_float(distance_m - max_float(arrival_m(walk) - COAST_M, 0), 0);
    float braking_mps = sqrtf(2 * BRAKING_PART * acceleration_mps2(walk) * left_m);
    return min_float(braking_mps, left_m * (1 / LAST_STEP_S));
}

// Sets the intent's way, and returns the velocity that the walker would like to reach.
static Vec2 head_for_target(const Surroundings *around, const Walker *walker, Intent *intent)
{
    const Body *body = walker->body;
    const Walk *walk = walker->walk;
    Vec2 offset = vec2_sub(walk->target, body->position);
    intent->distance_m = vec2_length(offset);
    intent->heading = vec2_scale(offset, 1 / max_float(intent->distance_m, 1e-6f));
    intent->pace_mps = walk->speed_mps;
    float ahead_m = intent->distance_m;
    if (walk->is_last_leg) {
        intent->pace_mps = min_float(walk->speed_mps, stopping_speed(walk, ahead_m));
        ahead_m = max_float(ahead_m - arrival_m(walk), 0);
    }
    Vec2 direction = standers_go_round(around, walker, intent->heading, ahead_m);
    if (body->blocked_ticks > 0 && body->detour_side == 0) {
        float bear = min_float((float)body->blocked_ticks * BEAR_RIGHT_PER_TICK, MOST_BEAR_RIGHT);
        direction = vec2_rotate(direction, (Vec2){sqrtf(1 - bear * bear), -bear});
    }
    Vec2 velocity = vec2_scale(direction, intent->pace_mps);
    if (walk->is_endless && walk->is_last_leg) {
        velocity = limit_length(vec2_add(velocity, walk->drift), walk->speed_mps);
    }
    if (!walk->keeps_facing && intent->distance_m > TURN_NO_MORE_M) {
        // It turns before it strides off.
        float alignment = vec2_dot(walk->facing, direction);
        velocity = vec2_scale(velocity, clamp_float(0.7f + 0.6f * alignment, 0.2f, 1));
    }
    return velocity;
}

void gait_intend(const Surroundings *around, const Walker *walker, Intent *intent)
{
    const Body *body = walker->body;
    const Walk *walk = walker->walk;
    *intent = (Intent){0};
    Vec2 aim = {0, 0};
    float top_speed_mps = SIDESTEP_MPS;
    float horizon_s =
        max_float(HORIZON_S - (float)body->blocked_ticks * HORIZON_LOSS_S, SHORTEST_HORIZON_S);
    if (body->is_walking) {
        aim = head_for_target(around, walker, intent);
        top_speed_mps = clamp_float(walk->speed_mps * HURRY, SIDESTEP_MPS, TOP_SPEED_MPS);
        if (walk->is_last_leg) {
            // What lies beyond the place where it stops is no danger.
            horizon_s = clamp_float(intent->distance_m, SHORTEST_HORIZON_S, horizon_s);
        }
    }
    Vec2 change =
        limit_length(vec2_sub(aim, body->velocity), acceleration_mps2(walk) * TICK_SECONDS);
    Vec2 wanted = vec2_add(body->velocity, change);
    intent->avoider = (Avoider){
        .wanted = wanted,
        .headway =
            vec2_scale(intent->heading, HEADWAY * min_float(body->blocked_ticks / HEADWAY_T, 1)),
        .top_speed_mps = max_float(top_speed_mps, vec2_length(wanted)),
        .horizon_s = horizon_s,
        .wall_radius_m = body_wall_radius(body),
    };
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
    if (is_shuffling || length < 0.2f * walk->speed_mps + STILL_MPS) {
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

// Someone who is held up for long asks for room. No two ask for quite as much, so one of them wins.
static float press_m(const Walker *walker)
{
    const Body *body = walker->body;
    int patience = walker->walk->is_exact ? PATIENCE_TICKS / 3 : PATIENCE_TICKS;
    if (body->has_right_of_way) {
        return PRESS_M * (body->blocked_ticks > PATIENCE_TICKS ? 2.0f : 1.0f);
    }
    if (body->blocked_ticks <= patience) {
        return 0;
    }
    float temper =
        0.5f + TEMPER * (float)((walker->id * 0x9e3779b9U) >> 24) / 256 +
        NEAR_GAIN * max_float(0, 2 - vec2_distance(body->position, walker->walk->target));
    float ramp = min_float((float)(body->blocked_ticks - patience) / PRESS_RAMP_TICKS, 1);
    return PRESS_M * temper * ramp;
}

static void note_progress(const Walker *walker, const Intent *intent)
{
    Body *body = walker->body;
    Walk *walk = walker->walk;
    if (vec2_dot(body->velocity, intent->heading) < HELD_UP_PART * intent->pace_mps &&
        walk->ticks > TICKS_PER_SECOND / 2) {
        body->blocked_ticks += body->blocked_ticks < MOST_BLOCKED_TICKS;
    } else {
        body->blocked_ticks -= body->blocked_ticks > 0;
    }
    body->press_m = press_m(walker);

    // Slow walkers need less to show for it.
    bool is_nearer = intent->distance_m < walk->nearest_m - min_float(PROGRESS_M, walk->speed_mps);
    walk->nearest_m = is_nearer ? intent->distance_m : walk->nearest_m;
    walk->futile_ticks = is_nearer ? 0 : walk->futile_ticks + 1;
    walk->ticks++;
    walk->drift = (Vec2){0, 0};
}

void gait_move(const Walker *walker, const Intent *intent, Vec2 velocity)
{
    Body *body = walker->body;
    body->is_at_rest = !body->is_walking && vec2_dot(velocity, velocity) < STILL_MPS * STILL_MPS;
    body->velocity = body->is_at_rest ? (Vec2){0, 0} : velocity;
    body->position = vec2_along(body->position, body->velocity, TICK_SECONDS);
    if (body->is_walking) {
        note_progress(walker, intent);
        if (!walker->walk->keeps_facing) {
            look_ahead(walker, intent);
        }
    }
}

bool gait_has_arrived(const Surroundings *around, const Walker *walker)
{
    const Walk *walk = walker->walk;
    Vec2 position = walker->body->position;
    if (walk->is_endless || !walk->is_last_leg) {
        return false;
    }
    Vec2 offset = vec2_sub(walk->target, position);
    if (vec2_dot(offset, offset) <= arrival_m(walk) * arrival_m(walk)) {
        return walls_let_pass(around->walls, position, walk->target, EXACT_M);
    }
    if (walk->is_exact || walker->body->blocked_ticks == 0) {
        return false;
    }
    // The further out it is held up, the longer it looks for a way in. That keeps a gathering
    // round.
    float beyond_m = vec2_length(offset) - walk->within_m - 2 * walker->body->radius_m;
    float patience = min_float(beyond_m * SETTLE_TICKS_PER_M, PATIENCE_TICKS);
    return (float)walker->body->blocked_ticks >= patience && standers_fill_goal(around, walker);
}

// Whether someone else nearby is also held up.
static bool is_in_jam(const Grid *grid, const Walker *walker)
{
    Vicinity vicinity = grid_vicinity(grid, walker->body->position);
    for (uint32_t row = 0; row < GRID_SPANS; row++) {
        for (uint32_t slot = vicinity.rows[row].start; slot < vicinity.rows[row].end; slot++) {
            Vec2 other = {grid->x[slot], grid->y[slot]};
            if (grid->press_m[slot] > 0 && grid->walker[slot] != walker->id &&
                vec2_distance(other, walker->body->position) < grid->cell_m) {
                return true;
            }
        }
    }
    return false;
}

bool gait_gives_up(const Surroundings *around, const Walker *walker)
{
    Walk *walk = walker->walk;
    if (walk->futile_ticks < DOUBT_TICKS || walk->is_endless) {
        walk->despair_ticks = 0;
        return false;
    }
    // Waiting in a jam is not being stuck, nor is walking back from where a jam has carried it.
    bool is_alone = walker->body->blocked_ticks > 0 && !is_in_jam(around->grid, walker);
    walk->despair_ticks = is_alone ? walk->despair_ticks + 1 : 0;
    return walk->despair_ticks >= DESPAIR_TICKS || walk->futile_ticks >= LONGEST_FUTILE_TICKS;
}
