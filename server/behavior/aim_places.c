// Aims that lead to a place, or stay with one that moves.
#include "behavior/aim.h"

#define TALKING_GAP_M 0.55f // between two bodies
#define CLOSE_M 6.0f

#define RING_DEFAULT_M 3.0f
#define RING_ELBOW_ROOM_M 0.9f
#define RING_DETOUR_PER_PERSON_M 3.0f

enum {
    // Someone who moves is tracked at every tick only over the last steps.
    TRACKING_TICKS_PER_SECOND_LEFT = 3,
    LONGEST_TRACKING_TICKS = 8,
    WANDER_TRIES = 32,
    RING_PLACES = 12,
};

static Aim walk_to_place(const Aiming *aiming, const Place *place, float within_m)
{
    const Model *model = aiming->scene->model;
    Aim aim = aim_walk(aiming, place->point, within_m);
    if (place->object != aiming->actor && model_is_actor(model, place->object)) {
        float left_m = vec2_distance(aiming->position, place->point) - within_m;
        float ticks = TRACKING_TICKS_PER_SECOND_LEFT * left_m / fmaxf(aiming->speed_mps, 1);
        aim.again_ticks = (uint32_t)clamp_float(ticks, 1, LONGEST_TRACKING_TICKS);
    }
    return aim;
}

static Aim walk_into_zone(const Aiming *aiming, ZoneId zone)
{
    const Scene *scene = aiming->scene;
    for (int i = 0; i < WANDER_TRIES; i++) {
        Vec2 point = scene_random_point(scene, zone, aiming->random);
        if (navigator_can_reach(scene->navigator, aiming->position, point)) {
            return aim_walk(aiming, point, ARRIVAL_M);
        }
    }
    // Little of the zone can be reached from here: a courtyard, or an alley in a built-up block.
    for (int i = 0; i < WANDER_TRIES; i++) {
        Vec2 direction = vec2_from_heading((float)random_between(aiming->random, 0, 360));
        float room_m =
            navigator_free_run(scene->navigator, aiming->position, direction, 2 * CLOSE_M);
        Vec2 point = vec2_along(aiming->position, direction,
                                (float)random_between(aiming->random, 0, room_m));
        if (zone == NONE || polygon_contains(&scene->model->zones[zone].polygon, point)) {
            return aim_walk(aiming, point, ARRIVAL_M);
        }
    }
    return (Aim){AIM_WALLED_OFF};
}

Aim aim_wander(const Aiming *aiming)
{
    ZoneId zone = reading_zone(&aiming->reading, &aiming->node->arguments[0]);
    return walk_into_zone(aiming, zone == NONE ? aiming->default_zone : zone);
}

// Walks until the two bodies are `gap_m` apart, or their middles the verb's own distance.
static Aim walk_up_to(const Aiming *aiming, Place place, float gap_m)
{
    const Model *model = aiming->scene->model;
    float own_radius_m = model->objects[aiming->actor].radius_m;
    float within_m = own_radius_m + gap_m;
    bool is_body = place.object != NONE && !place.is_spot && !model_is_crowd(model, place.object);
    float radius_m = is_body ? model->objects[place.object].radius_m : 0;
    if (aiming->distance_m >= 0) {
        float touching_m = is_body ? own_radius_m + ARRIVAL_M / 3 : ARRIVAL_M;
        within_m = fmaxf(aiming->distance_m - radius_m, touching_m);
    }
    if (is_body && !model_is_actor(model, place.object) && radius_m > 0) {
        // Come to the near side of a thing, not to whichever side is nearest its middle.
        Vec2 side = vec2_toward(place.point, aiming->position, (Vec2){1, 0});
        place.point = navigator_nearest_free(aiming->scene->navigator,
                                             vec2_along(place.point, side, radius_m));
        return aim_walk(aiming, place.point, fmaxf(within_m - own_radius_m, ARRIVAL_M));
    }
    return walk_to_place(aiming, &place, within_m + radius_m);
}

Aim aim_go_to(const Aiming *aiming)
{
    Value value = reading_value(&aiming->reading, &aiming->node->arguments[0]);
    if (value.kind == VALUE_ZONE) {
        return walk_into_zone(aiming, value.id);
    }
    Place place;
    if (!aim_find_place(aiming, &place)) {
        return (Aim){AIM_NO_PLACE};
    }
    if (value.kind == VALUE_OBJECT && aiming->scene->model->objects[value.id].radius_m > 0) {
        return walk_up_to(aiming, place, ARRIVAL_M / 2);
    }
    return walk_to_place(aiming, &place, ARRIVAL_M);
}

Aim aim_stand_at(const Aiming *aiming)
{
    Place place;
    if (!aim_find_place(aiming, &place)) {
        return (Aim){AIM_NO_PLACE};
    }
    Aim aim = walk_to_place(aiming, &place, ARRIVAL_M);
    aim.goal.is_exact = true;
    return aim;
}

Aim aim_approach(const Aiming *aiming)
{
    Place place;
    return aim_find_place(aiming, &place) ? walk_up_to(aiming, place, TALKING_GAP_M)
                                          : (Aim){AIM_NO_PLACE};
}

// How many people stand at a point of the ring, or are on their way to it.
static uint32_t count_rivals(const Aiming *aiming, const IdArray *around, Vec2 point)
{
    const Walkers *walkers = aiming->scene->walkers;
    uint32_t rivals = 0;
    ARRAY_EACH (const ObjectId, other, around) {
        Vec2 claimed;
        if (!walkers_destination(walkers, *other, &claimed)) {
            claimed = walkers_position(walkers, *other);
        }
        rivals += *other != aiming->actor && vec2_distance(claimed, point) < RING_ELBOW_ROOM_M;
    }
    return rivals;
}

Aim aim_surround(const Aiming *aiming)
{
    const Scene *scene = aiming->scene;
    Place middle;
    if (!aim_find_place(aiming, &middle)) {
        return (Aim){AIM_NO_PLACE};
    }
    float radius_m = aiming->distance_m >= 0 ? aiming->distance_m : RING_DEFAULT_M;
    IdArray around = {0};
    walkers_in_box(scene->walkers, box_around(middle.point, radius_m + CLOSE_M), &around);

    Vec2 own_side = vec2_toward(middle.point, aiming->position, (Vec2){1, 0});
    Aim best = {AIM_WALLED_OFF};
    float least_m = INFINITY;
    for (int nth = 0; nth < RING_PLACES; nth++) {
        Vec2 point = vec2_along(middle.point, aim_fan(own_side, nth, RING_PLACES), radius_m);
        float cost_m = vec2_distance(aiming->position, point);
        if (cost_m >= least_m || !navigator_can_reach(scene->navigator, aiming->position, point)) {
            continue;
        }
        cost_m += RING_DETOUR_PER_PERSON_M * (float)count_rivals(aiming, &around, point);
        if (cost_m < least_m) {
            least_m = cost_m;
            best = aim_walk(aiming, point, ARRIVAL_M);
        }
    }
    ARRAY_FREE(&around);
    return best;
}
