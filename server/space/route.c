#include "space/route.h"

// Near a corner, a walker looks on every tick whether it can cut across to the next.
#define CORNER_NEAR_M 1.0f
#define CORNER_REACHED_M 0.1f
// A walker slides past a wall that its line misses by this much.
#define GRAZE_M 0.05f
#define LOOK_AHEAD_M 12.0f
// A route is kept for a goal that has moved less than this from where it was planned to, or less
// than this part of its distance.
#define GOAL_SHIFT_M 1.0f
#define GOAL_SHIFT_PART 0.1f

enum {
    LOOK_EVERY_TICKS = 8,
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

static void aim(const Walker *walker)
{
    const Route *route = walker->route;
    Vec2 target = waypoint(route, route->next);
    if (vec2_distance(target, walker->walk->target) > CORNER_REACHED_M) {
        walker->walk->nearest_m = vec2_distance(walker->body->position, target);
    }
    walker->walk->target = target;
    walker->walk->is_last_leg = route->next + 1 == route->count && is_complete(route);
}

static bool plan(const Surroundings *around, const Walker *walker)
{
    Route *route = walker->route;
    route->next = 0;
    route->count = navigator_route(around->navigator, walker->body->position, route->end,
                                   route->corners, ROUTE_CORNERS);
    return route->count > 0;
}

// Whether the present route still serves, now that its end has moved.
static bool still_serves(const Surroundings *around, const Walker *walker, Vec2 old_end)
{
    const Route *route = walker->route;
    if (!walker->body->is_walking || walker->walk->is_last_leg) {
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
    } else if (!still_serves(around, walker, old_end) && !plan(around, walker)) {
        return false;
    }
    aim(walker);
    return true;
}

static bool can_pass_corner(const Surroundings *around, const Walker *walker, bool is_looking)
{
    Vec2 position = walker->body->position;
    float distance_m = vec2_distance(position, walker->walk->target);
    float radius_m = body_wall_radius(walker->body);
    if (!is_looking && distance_m > radius_m + CORNER_NEAR_M) {
        return false;
    }
    Vec2 next = waypoint(walker->route, walker->route->next + 1);
    return distance_m < CORNER_REACHED_M || walls_leave_way(around->walls, position, next) ||
           (distance_m < radius_m && walls_let_pass(around->walls, position, next, GRAZE_M));
}

static bool has_lost_way(const Surroundings *around, const Walker *walker)
{
    Vec2 position = walker->body->position;
    Vec2 target = walker->walk->target;
    float ahead_m = min_float(vec2_distance(position, target), LOOK_AHEAD_M);
    Vec2 direction = vec2_toward(position, target, (Vec2){0, 0});
    return walls_run(around->walls, position, direction, ahead_m, GRAZE_M) < ahead_m;
}

bool route_follow(const Surroundings *around, const Walker *walker)
{
    Walk *walk = walker->walk;
    Route *route = walker->route;
    // The id spreads a crowd's looking over the ticks.
    bool is_looking = (walk->ticks + walker->id) % LOOK_EVERY_TICKS == 0;
    bool must_plan = walk->futile_ticks % REPLAN_EVERY_TICKS == REPLAN_EVERY_TICKS - 1;
    if (!walk->is_last_leg && can_pass_corner(around, walker, is_looking)) {
        route->next++;
        aim(walker);
        must_plan = must_plan || route->next + 1 == ROUTE_CORNERS;
    }
    if (must_plan || (is_looking && has_lost_way(around, walker))) {
        if (!plan(around, walker)) {
            return false;
        }
        aim(walker);
    }
    return true;
}
