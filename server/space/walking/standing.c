#include "space/walking/standing.h"

#include "base/ticks.h"

#define STEP_MPS 0.8f
#define LAST_STEP_S 0.25f
// It makes way for someone whose body is this near, and leaves them this much room to spare.
#define NOTICE_M 0.5f
#define SPARE_M 0.1f
// It goes to the other's left unless it is this far to the right, since those who push keep right.
#define LEFTWARD_M 0.25f
// It slips past the other as it goes aside. Otherwise it could be driven on ahead of them.
#define SLIP_PART 0.6f
// It starts back when it is further off than the first, and stops within the second.
#define ASTRAY_M 0.25f
#define BACK_M 0.08f
#define FURTHEST_M 30.0f
#define PROGRESS_M 0.1f
// Two cannot both have their places if these are nearer than this part of a touch.
#define RIVAL_PART 0.8f

enum {
    PATIENCE_TICKS = 2 * TICKS_PER_SECOND
};

void standing_take_place(const Walker *walker, Vec2 place)
{
    Walk *walk = walker->walk;
    // In a gathering one place is as good as another. It shows its goal instead, so that those
    // behind it know that they have come to the back.
    walk->keeps_place = walk->settling_ticks == 0;
    walker->body->place = walk->keeps_place ? place : walk->target;
    walk->is_returning = false;
}

static Vec2 step_along(Vec2 direction, float distance_m)
{
    return vec2_scale(direction, min_float(distance_m * (1 / LAST_STEP_S), STEP_MPS));
}

// It leaves the other's line by the nearer side, unless a wall is there and the far side is open.
static Vec2 step_from_line(const Walls *walls, const Body *body, const Figure *other)
{
    Vec2 offset = vec2_sub(body->position, other->position);
    float touch_m = body->radius_m + other->radius_m;
    float ahead_m = vec2_dot(other->heading, offset);
    float left_m = vec2_cross(other->heading, offset);
    float side = left_m < -LEFTWARD_M ? -1 : 1;
    float near_m = touch_m - side * left_m;
    if (ahead_m <= 0 || ahead_m > touch_m + NOTICE_M || near_m < -SPARE_M) {
        return (Vec2){0, 0};
    }
    Vec2 near = vec2_rotate(other->heading, (Vec2){0, side});
    Vec2 far = vec2_scale(near, -1);
    float far_m = touch_m + side * left_m;
    if (walls_run(walls, body->position, near, near_m, SLIDING_RADIUS_M) < near_m - BODY_RADIUS_M &&
        walls_run(walls, body->position, far, far_m, SLIDING_RADIUS_M) >= far_m) {
        return step_along(far, far_m);
    }
    return step_along(vec2_along(near, other->heading, -SLIP_PART), near_m + SPARE_M);
}

static Vec2 step_aside(const Surroundings *around, const Walker *walker)
{
    const Grid *grid = around->grid;
    Vec2 velocity = {0, 0};
    Tour tour = {grid_vicinity(grid, walker->body->position)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        if (other->press_m > 0) {
            velocity = vec2_add(velocity, step_from_line(around->walls, walker->body, other));
        }
    }
    return velocity;
}

// Whether someone with the same place is nearer to it.
static bool has_rival(const Grid *grid, const Body *body, float distance_m)
{
    Tour tour = {grid_vicinity(grid, body->place)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        float touch_m = body->radius_m + other->radius_m;
        if (other->firmness >= FIRMNESS_STANDING &&
            vec2_distance(grid->places[slot], body->place) < RIVAL_PART * touch_m &&
            vec2_distance(other->position, body->place) < distance_m) {
            return true;
        }
    }
    return false;
}

static Vec2 step_back(const Grid *grid, const Walker *walker)
{
    const Body *body = walker->body;
    Walk *walk = walker->walk;
    float distance_m = vec2_distance(body->position, body->place);
    bool was_returning = walk->is_returning;
    walk->is_returning = distance_m > (was_returning ? BACK_M : ASTRAY_M);
    if (!walk->is_returning) {
        return (Vec2){0, 0};
    }
    // People who all pushed back toward their places would dam a corridor.
    bool waits = grid_has_held_up(grid, body->position, walker->id);
    if (!was_returning || waits || distance_m < walk->nearest_m - PROGRESS_M) {
        walk->nearest_m = distance_m;
        walk->futile_ticks = 0;
    }
    if (++walk->futile_ticks > PATIENCE_TICKS || distance_m > FURTHEST_M ||
        has_rival(grid, body, distance_m)) {
        walk->keeps_place = false;
        walk->is_returning = false;
        return (Vec2){0, 0};
    }
    return step_along(vec2_toward(body->position, body->place, (Vec2){0, 0}),
                      waits ? 0 : distance_m);
}

Vec2 standing_keep_place(const Surroundings *around, const Walker *walker)
{
    if (!walker->walk->keeps_place) {
        return (Vec2){0, 0};
    }
    Vec2 back = step_back(around->grid, walker);
    Vec2 aside = step_aside(around, walker);
    return vec2_dot(aside, aside) > 0 ? aside : back;
}
