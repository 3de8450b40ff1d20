#include "trip.h"

#include "space/walking/walkers.h"

enum {
    MOST_TICKS = 200000
};

Trip trip_pick(const Terrain *terrain, Navigator *navigator, float least_m, float most_m,
               Random *random)
{
    const Walls *walls = terrain_walls(terrain);
    for (;;) {
        Vec2 from = box_random_point((Box){{0, 0}, walls->ground->size}, random);
        Vec2 direction = vec2_from_heading((float)random_between(random, 0, 360));
        Vec2 to = vec2_along(from, direction, (float)random_between(random, least_m, most_m));
        if (navigator_is_free(navigator, from) && navigator_can_reach(navigator, from, to) &&
            walls_clearance(walls, from, NULL) >= BODY_RADIUS_M &&
            walls_clearance(walls, to, NULL) >= BODY_RADIUS_M) {
            return (Trip){from, to};
        }
    }
}

static float walk(Walkers *walkers, Trip trip)
{
    if (!walkers_go(walkers, 0, &(Goal){.point = trip.to, .speed_mps = 1.34f, .within_m = 0.3f})) {
        return INFINITY;
    }
    double walked_m = 0;
    Vec2 at = trip.from;
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        WalkReports reports = walkers_step(walkers);
        walked_m += vec2_distance(at, walkers_position(walkers, 0));
        at = walkers_position(walkers, 0);
        if (reports.count > 0) {
            bool has_arrived = reports.items[0].news == WALK_ARRIVED;
            return has_arrived ? (float)walked_m + vec2_distance(at, trip.to) : INFINITY;
        }
    }
    return INFINITY;
}

float trip_walk_m(const Terrain *terrain, Trip trip)
{
    Ledger ledger = {0};
    Walkers *walkers = walkers_create(terrain, 1, &ledger);
    walkers_place(walkers, 0, trip.from, vec2_toward(trip.from, trip.to, (Vec2){1, 0}),
                  BODY_RADIUS_M);
    walkers_refresh(walkers);
    float walked_m = walk(walkers, trip);
    ledger_free(&ledger);
    walkers_free(walkers);
    return walked_m;
}
