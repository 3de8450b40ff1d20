#include "space/walking/new_ground.h"

#include "space/walking/route.h"
#include "space/walking/standing.h"

// A walker knows of the walls within reach, and keeps its corners a little way off them.
#define DISTURBED_M (WALLS_REACH_M + WIDEST_WALL_RADIUS_M)

bool new_ground_disturbs(const GroundChange *ground_change, const Walker *walker)
{
    const Route *route = walker->route;
    Vec2 from = walker->body->position;
    if (!walker->body->is_walking) {
        return ground_change_is_near(ground_change, box_between(from, walker->body->place),
                                     DISTURBED_M);
    }
    bool is_near =
        ground_change_is_near(ground_change, box_between(from, from), DISTURBED_M) ||
        ground_change_is_near(ground_change, box_between(route->point, route->end), DISTURBED_M);
    for (uint32_t i = route->next; !is_near && walker->walk->has_route && i < route->count; i++) {
        is_near =
            ground_change_is_near(ground_change, box_between(from, route->corners[i]), DISTURBED_M);
        from = route->corners[i];
    }
    return is_near;
}

void new_ground_recover(const Surroundings *around, const Walker *walker)
{
    Body *body = walker->body;
    Walk *walk = walker->walk;
    walk->wall_gap_m = 0;
    if (!navigator_is_free(around->navigator, body->position)) {
        body->position =
            walls_push_out(around->walls, navigator_nearest_free(around->navigator, body->position),
                           body_wall_radius(body));
        body->is_at_rest = false;
    }
    if (!body->is_walking) {
        if (!walls_let_pass(around->walls, body->position, body->place, SLIDING_RADIUS_M)) {
            standing_take_place(walker, body->position);
        }
        return;
    }
    walk->has_route = false;
    walk->wants_route = true;
    if (!route_set(around, walker, walker->route->point)) {
        walker->route->end = walker->route->point;
    }
}
