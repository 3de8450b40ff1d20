// Aims that lead away from someone, and the one that heads off those who run.
#include "behavior/aim.h"

#define LEAVE_DEFAULT_M 5.0f
#define BACK_AWAY_DEFAULT_M 2.5f
#define BACK_AWAY_PACE 0.6f
#define DODGE_SECONDS 1.0f // how far ahead of a runner people clear the way

#define FLEE_HORIZON_M 14.0f
#define FLEE_STRIDE_M 0.5f
#define GRASP_M 1.3f        // a pursuer this near a point has closed it
#define LEAST_ESCAPE_M 2.0f // a shorter dash is no way out
#define CORNERING_M 2.6f    // pursuers this near, and no way out: cornered
#define ARM_M 0.8f          // nobody slips past a pursuer this near
#define BLOCKING_M 1.6f     // how far ahead of the quarry an interceptor stands
#define HEAD_START_SECONDS 0.4f

enum {
    DIRECTIONS = 24,
    RETHINK_TICKS = 5,
    MOST_PURSUERS = 2,
    ROUTE_CORNERS = 8,
};

// A walk of about `wanted_m`, as nearly along `away` as the walls allow.
static Vec2 find_retreat(const Aiming *aiming, Vec2 away, float wanted_m)
{
    Vec2 best = aiming->position;
    float most = 0;
    for (int nth = 0; nth < DIRECTIONS; nth++) {
        Vec2 direction = aim_fan(away, nth, DIRECTIONS);
        float alignment = 1 + vec2_dot(direction, away);
        if (wanted_m * alignment <= most) {
            continue;
        }
        float room_m =
            navigator_free_run(aiming->scene->navigator, aiming->position, direction, wanted_m);
        if (room_m * alignment > most) {
            most = room_m * alignment;
            best = vec2_along(aiming->position, direction, room_m);
        }
    }
    return best;
}

static Aim retreat_from(const Aiming *aiming, Vec2 threat, float default_m)
{
    float wanted_m = aiming->distance_m >= 0 ? aiming->distance_m : default_m;
    float lacking_m = wanted_m - vec2_distance(threat, aiming->position);
    if (lacking_m <= 0) {
        return (Aim){AIM_THERE};
    }
    Vec2 behind = vec2_scale(scene_facing(aiming->scene, aiming->actor), -1);
    Vec2 away = vec2_toward(threat, aiming->position, behind);
    return aim_walk(aiming, find_retreat(aiming, away, lacking_m + ARRIVAL_M), ARRIVAL_M);
}

Aim aim_leave(const Aiming *aiming)
{
    Place place;
    if (!aim_find_place(aiming, &place)) {
        return (Aim){AIM_NO_PLACE};
    }
    return retreat_from(aiming, place.point, LEAVE_DEFAULT_M);
}

Aim aim_back_away(const Aiming *aiming)
{
    const Scene *scene = aiming->scene;
    Place place;
    if (!aim_find_place(aiming, &place)) {
        return (Aim){AIM_NO_PLACE};
    }
    // Backing straight away from a runner would keep to their path, so step off the path instead.
    Vec2 threat = place.point;
    if (model_is_actor(scene->model, place.object)) {
        Vec2 path = vec2_scale(walkers_velocity(scene->walkers, place.object), DODGE_SECONDS);
        float along =
            vec2_dot(vec2_sub(aiming->position, threat), path) / fmaxf(vec2_dot(path, path), 1e-6f);
        threat = vec2_along(threat, path, fminf(fmaxf(along, 0), 1));
    }
    Aim aim = retreat_from(aiming, threat, BACK_AWAY_DEFAULT_M);
    aim.goal.speed_mps *= BACK_AWAY_PACE;
    aim.goal.keeps_facing = true;
    aim.facing = vec2_toward(aiming->position, place.point, scene_facing(scene, aiming->actor));
    aim.again_ticks = RETHINK_TICKS;
    return aim;
}

typedef struct {
    Vec2 at[MOST_PURSUERS];
    uint32_t count;
} Pursuers;

static float nearest_pursuer_m(const Pursuers *pursuers, Vec2 point)
{
    float least_m = INFINITY;
    for (uint32_t i = 0; i < pursuers->count; i++) {
        least_m = fminf(least_m, vec2_distance(pursuers->at[i], point));
    }
    return least_m;
}

// How far someone can dash before a wall, or a pursuer who is as fast, would stop them.
static float safe_run_m(const Scene *scene, const Pursuers *pursuers, Vec2 from, Vec2 direction)
{
    float room_m = navigator_free_run(scene->navigator, from, direction, FLEE_HORIZON_M);
    // Someone who is at their heels already does not close the way ahead.
    float grasp_m = fminf(GRASP_M, nearest_pursuer_m(pursuers, from) / 2);
    int strides = 0;
    for (;;) {
        float next_m = FLEE_STRIDE_M * (float)(strides + 1);
        if (next_m > room_m ||
            nearest_pursuer_m(pursuers, vec2_along(from, direction, next_m)) < next_m + grasp_m) {
            return FLEE_STRIDE_M * (float)strides;
        }
        strides++;
    }
}

// The best dash: long, away from the pursuers, and like the present one. Its length may be 0.
static Vec2 find_escape(const Scene *scene, const Pursuers *pursuers, ObjectId quarry)
{
    Vec2 from = scene_position(scene, quarry);
    Vec2 facing = scene_facing(scene, quarry);
    Vec2 best = {0};
    float most = -INFINITY;
    for (int nth = 0; nth < DIRECTIONS; nth++) {
        Vec2 direction = aim_fan((Vec2){1, 0}, nth, DIRECTIONS);
        float run_m = safe_run_m(scene, pursuers, from, direction);
        float score = run_m + nearest_pursuer_m(pursuers, vec2_along(from, direction, run_m)) / 2 +
                      2 * vec2_dot(direction, facing);
        if (run_m >= LEAST_ESCAPE_M && score > most) {
            most = score;
            best = vec2_scale(direction, run_m);
        }
    }
    return best;
}

Aim aim_flee(const Aiming *aiming)
{
    Pursuers pursuers = {0};
    float farthest_m = 0;
    for (uint32_t i = 0; i < MOST_PURSUERS; i++) {
        Place place;
        if (reading_place(&aiming->reading, &aiming->node->arguments[i], &place)) {
            pursuers.at[pursuers.count++] = place.point;
            farthest_m = fmaxf(farthest_m, vec2_distance(place.point, aiming->position));
        }
    }
    if (pursuers.count == 0) {
        return (Aim){AIM_NO_PLACE};
    }
    Vec2 dash = find_escape(aiming->scene, &pursuers, aiming->actor);
    bool is_hemmed_in = farthest_m <= CORNERING_M;
    bool is_seized = is_hemmed_in && nearest_pursuer_m(&pursuers, aiming->position) <= ARM_M;
    if (vec2_length(dash) == 0 || is_seized) {
        return (Aim){.kind = is_hemmed_in ? AIM_THERE : AIM_STAND, .again_ticks = RETHINK_TICKS};
    }
    Aim aim = aim_walk(aiming, vec2_add(aiming->position, dash), ARRIVAL_M);
    aim.goal.is_endless = true;
    aim.again_ticks = RETHINK_TICKS;
    return aim;
}

// The first point of the quarry's route that the interceptor can reach well before them, or else
// the end of that route.
static Vec2 find_interception(const Aiming *aiming, ObjectId quarry, Vec2 destination)
{
    const Scene *scene = aiming->scene;
    Vec2 at = scene_position(scene, quarry);
    Vec2 corners[ROUTE_CORNERS];
    uint32_t corner_count =
        navigator_route(scene->navigator, at, destination, corners, ROUTE_CORNERS);
    float quarry_mps = fmaxf(vec2_length(walkers_velocity(scene->walkers, quarry)), 1);
    float run_m = 0;
    for (uint32_t i = 0; i < corner_count; i++) {
        while (vec2_distance(at, corners[i]) > FLEE_STRIDE_M) {
            at = vec2_along(at, vec2_toward(at, corners[i], (Vec2){1, 0}), FLEE_STRIDE_M);
            run_m += FLEE_STRIDE_M;
            float own_seconds = vec2_distance(aiming->position, at) / aiming->speed_mps;
            if (run_m >= BLOCKING_M && own_seconds + HEAD_START_SECONDS <= run_m / quarry_mps) {
                return at;
            }
        }
    }
    return at;
}

// Beside a quarry who stands: in the way out that the pursuer leaves open.
static Vec2 find_block(const Aiming *aiming, ObjectId quarry, Vec2 pursuer)
{
    const Scene *scene = aiming->scene;
    Vec2 there = scene_position(scene, quarry);
    Vec2 own_side = vec2_toward(there, aiming->position, (Vec2){1, 0});
    Vec2 dash = find_escape(scene, &(Pursuers){{pursuer}, 1}, quarry);
    Vec2 side = vec2_toward((Vec2){0}, dash, own_side);
    return vec2_along(there, side, navigator_free_run(scene->navigator, there, side, BLOCKING_M));
}

Aim aim_cut_off(const Aiming *aiming)
{
    const Scene *scene = aiming->scene;
    ObjectId quarry = reading_object(&aiming->reading, &aiming->node->arguments[0]);
    Place pursuer;
    if (!model_is_actor(scene->model, quarry) ||
        !reading_place(&aiming->reading, &aiming->node->arguments[1], &pursuer)) {
        return (Aim){AIM_NO_PLACE};
    }
    Vec2 destination;
    Vec2 point = walkers_destination(scene->walkers, quarry, &destination)
                     ? find_interception(aiming, quarry, destination)
                     : find_block(aiming, quarry, pursuer.point);
    Aim aim = aim_walk(aiming, point, ARRIVAL_M);
    aim.goal.is_endless = true;
    aim.again_ticks = RETHINK_TICKS;
    return aim;
}
