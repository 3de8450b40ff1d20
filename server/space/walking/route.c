#include "space/walking/route.h"

// Near a corner, a walker looks on every tick whether it can cut across to the next.
#define CORNER_NEAR_M 1.0f
#define CORNER_REACHED_M 0.1f
// A walker slides past a wall that its line misses by this much.
#define GRAZE_M 0.05f
// At a corner it goes on once this part of its width has a clear line.
#define SLIM_PART 0.6f
// Once it is beyond the corner, this much will do.
#define SLIMMEST_M 0.12f
#define DOOR_STEP_M 0.6f
#define WIDEST_BERTH_M 2.0f
#define DEEPEST_CUT_M 0.75f
#define LOOK_AHEAD_M 6.0f
// A route is kept for a goal that has moved less than this from where it was planned to, or less
// than this part of its distance.
#define GOAL_SHIFT_M 1.0f
#define GOAL_SHIFT_PART 0.1f

enum {
    LOOK_EVERY_TICKS = 8,
    // Away from walls, being off its way does no harm yet.
    LOOK_IN_THE_OPEN_EVERY_TICKS = 32,
    REPLAN_EVERY_TICKS = 64, // while it gets no nearer
};

// Whether the corners lead all the way.
static bool is_complete(const Route *route)
{
    return route->count < ROUTE_CORNERS;
}

// After the corners of a complete route comes its end.
static Vec2 waypoint(const Route *route, uint32_t nth)
{
    return nth + 1 == route->count && is_complete(route) ? route->end : route->corners[nth];
}

// A crowd that all made for the very corner would file past it one by one. The way is as wide
// as it is a step before the corner or a step after it, where the jambs of a door would be.
static float find_berth(const Walls *walls, Vec2 from, Vec2 corner, Vec2 onward)
{
    Vec2 away;
    walls_clearance(walls, corner, &away);
    float side = vec2_cross(onward, away) < 0 ? -1 : 1;
    Vec2 across = {-onward.y * side, onward.x * side};
    Vec2 before = vec2_along(corner, vec2_toward(corner, from, onward), DOOR_STEP_M);
    Vec2 after = vec2_along(corner, onward, DOOR_STEP_M);
    float width_m = walls_run(walls, after, across, 2 * WIDEST_BERTH_M, BODY_RADIUS_M);
    return side * walls_run(walls, before, across, width_m, BODY_RADIUS_M) / 2;
}

static void aim(const Surroundings *around, const Walker *walker)
{
    const Route *route = walker->route;
    Vec2 target = waypoint(route, route->next);
    if (vec2_distance(target, walker->walk->target) > CORNER_REACHED_M) {
        walker->walk->nearest_m = vec2_distance(walker->body->position, target);
    }
    walker->walk->target = target;
    walker->walk->has_route = true;
    bool has_more = route->next + 1 < route->count;
    walker->walk->is_last_leg = !has_more && is_complete(route);
    Vec2 after = has_more ? waypoint(route, route->next + 1) : target;
    walker->walk->onward = vec2_toward(target, after, (Vec2){0, 0});
    walker->walk->onward_m = vec2_distance(target, after);
    walker->walk->berth_m =
        has_more ? find_berth(around->walls, walker->body->position, target, walker->walk->onward)
                 : 0;
}

bool route_plan(const Surroundings *around, const Walker *walker)
{
    Route *route = walker->route;
    route->next = 0;
    route->count = navigator_route(around->navigator, walker->body->position, route->end,
                                   route->corners, ROUTE_CORNERS);
    if (route->count > 0) {
        aim(around, walker);
    }
    walker->walk->wants_route = false;
    return route->count > 0;
}

// Whether the present route still serves, now that its end has moved.
static bool still_serves(const Surroundings *around, const Walker *walker, Vec2 old_end)
{
    const Route *route = walker->route;
    if (!walker->walk->has_route || walker->walk->is_last_leg) {
        return false;
    }
    Vec2 planned_end = is_complete(route) ? route->corners[route->count - 1] : old_end;
    float allowed_m = max_float(
        GOAL_SHIFT_M, GOAL_SHIFT_PART * vec2_distance(walker->body->position, route->end));
    return vec2_distance(planned_end, route->end) < allowed_m &&
           walls_let_pass(around->walls, planned_end, route->end, GRAZE_M);
}

bool route_set(const Surroundings *around, const Walker *walker, Vec2 point)
{
    Route *route = walker->route;
    Vec2 from = walker->body->position;
    Vec2 old_end = route->end;
    Vec2 end = point;
    bool is_straight = walls_leave_way(around->walls, from, point);
    if (!is_straight && !navigator_walk_end(around->navigator, from, point, &end)) {
        return false;
    }
    route->point = point;
    route->end = walls_push_out(around->walls, end, body_wall_radius(walker->body));
    if (is_straight) {
        route->corners[0] = route->end;
        route->count = 1;
        route->next = 0;
        walker->walk->wants_route = false;
    }
    if (is_straight || still_serves(around, walker, old_end)) {
        aim(around, walker);
    } else {
        walker->walk->has_route = false;
        walker->walk->wants_route = true;
    }
    return true;
}

// Whether the line to the next corner passes so far inside this one that it must meet its wall.
static bool cuts_too_deep(const Walk *walk, Vec2 position, Vec2 next)
{
    Vec2 direction = vec2_toward(position, next, (Vec2){0, 0});
    float corner_left_m = vec2_cross(direction, vec2_sub(walk->target, position));
    return corner_left_m * walk->berth_m > DEEPEST_CUT_M * fabsf(walk->berth_m);
}

static bool can_pass_corner(const Surroundings *around, const Walker *walker, bool is_looking)
{
    const Walk *walk = walker->walk;
    Vec2 position = walker->body->position;
    float distance_m = vec2_distance(position, walk->target);
    float radius_m = body_wall_radius(walker->body);
    if (!is_looking && distance_m > radius_m + CORNER_NEAR_M) {
        return false;
    }
    Vec2 next = vec2_along(walk->target, walk->onward, walk->onward_m);
    if (cuts_too_deep(walk, position, next)) {
        return false;
    }
    if (distance_m < CORNER_REACHED_M) {
        return true;
    }
    // Going back to a corner against a crowd would choke a door.
    if (vec2_dot(vec2_sub(position, walk->target), walk->onward) > 0) {
        return walls_let_pass(around->walls, position, next, SLIMMEST_M);
    }
    float slim_m = min_float(radius_m * SLIM_PART, 2 * BODY_RADIUS_M);
    return walls_leave_way(around->walls, position, next) ||
           (distance_m < radius_m && walls_let_pass(around->walls, position, next, slim_m));
}

static bool has_lost_way(const Surroundings *around, const Walker *walker)
{
    Vec2 position = walker->body->position;
    Vec2 target = walker->walk->target;
    float ahead_m = min_float(vec2_distance(position, target), LOOK_AHEAD_M);
    Vec2 direction = vec2_toward(position, target, (Vec2){0, 0});
    return walls_run(around->walls, position, direction, ahead_m, GRAZE_M) < ahead_m;
}

static bool is_time_to_look(const Surroundings *around, const Walker *walker)
{
    Vec2 position = walker->body->position;
    return grid_is_turn(around->grid, position, LOOK_EVERY_TICKS) &&
           (grid_is_turn(around->grid, position, LOOK_IN_THE_OPEN_EVERY_TICKS) ||
            walls_near(around->walls, position).count > 0);
}

void route_follow(const Surroundings *around, const Walker *walker)
{
    Walk *walk = walker->walk;
    Route *route = walker->route;
    if (walk->wants_route) {
        return;
    }
    bool is_looking = is_time_to_look(around, walker);
    if (!walk->is_last_leg && can_pass_corner(around, walker, is_looking)) {
        route->next++;
        aim(around, walker);
        walk->wants_route = route->next + 1 == ROUTE_CORNERS;
    }
    if (walk->futile_ticks % REPLAN_EVERY_TICKS == REPLAN_EVERY_TICKS - 1 ||
        (is_looking && has_lost_way(around, walker))) {
        walk->wants_route = true;
    }
}
