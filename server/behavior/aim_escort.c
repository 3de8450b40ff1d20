// Walking together: three abreast, with the leader in the middle of the first row.
#include "behavior/aim.h"

#include "base/memory.h"

#define SIDE_GAP_M 0.2f // between two bodies
#define ROW_GAP_M 0.55f
#define LEAD_SECONDS 0.8f
#define CATCH_UP_PER_SECOND 1.2f
#define MOST_PACE 1.6f

enum {
    ROW_SIZE = 3,
    LEADER_SLOT = 1,
    // In between, the walker follows the point as it was moving.
    AIMING_TICKS = 7,
};

// Where walls leave no room, the formation narrows to a file.
static Vec2 slot_point(const Aiming *aiming, ObjectId leader, uint32_t slot)
{
    const Scene *scene = aiming->scene;
    uint32_t row = slot / ROW_SIZE;
    uint32_t column = slot % ROW_SIZE;
    float bodies_m =
        scene->model->objects[leader].radius_m + scene->model->objects[aiming->actor].radius_m;
    Vec2 point = walkers_position(scene->walkers, leader);
    Vec2 ahead = walkers_facing(scene->walkers, leader);
    float back_m = (float)row * (bodies_m + ROW_GAP_M);

    Vec2 side = vec2_rotate(ahead, (Vec2){0, column < LEADER_SLOT ? 1.0f : -1.0f});
    float side_m = 0;
    if (column != LEADER_SLOT) {
        side_m = navigator_free_run(scene->navigator, point, side, bodies_m + SIDE_GAP_M);
        back_m += side_m < bodies_m ? bodies_m : 0;
    }
    point = vec2_along(point, side, side_m);
    if (back_m > 0) {
        Vec2 back = vec2_scale(ahead, -1);
        point = vec2_along(point, back, navigator_free_run(scene->navigator, point, back, back_m));
    }
    return point;
}

// The nearest vacant slot of the first row that has one.
static uint32_t choose_slot(const Aiming *aiming, ObjectId leader)
{
    const InLine *places = aiming->lines->places.items;
    ObjectId first = aiming->lines->firsts.items[line_of(leader, LINE_ESCORT)];
    uint32_t slot_count = 2 * ROW_SIZE;
    CHAIN_EACH (other, first, places, link) {
        slot_count = max_u32(slot_count, places[other].slot + 2 * ROW_SIZE);
    }
    bool *is_taken = MEMORY_NEW(bool, slot_count);
    is_taken[LEADER_SLOT] = true;
    CHAIN_EACH (other, first, places, link) {
        is_taken[places[other].slot] = true;
    }

    uint32_t best = NONE;
    float least_m = INFINITY;
    for (uint32_t slot = 0; best == NONE || slot % ROW_SIZE != 0; slot++) {
        if (is_taken[slot]) {
            continue;
        }
        float away_m = vec2_distance(aiming->position, slot_point(aiming, leader, slot));
        if (away_m < least_m) {
            least_m = away_m;
            best = slot;
        }
    }
    free(is_taken);
    return best;
}

Aim aim_accompany(const Aiming *aiming)
{
    const Scene *scene = aiming->scene;
    ObjectId leader = reading_object(&aiming->reading, &aiming->node->arguments[0]);
    if (!model_is_actor(scene->model, leader)) {
        return (Aim){AIM_NO_PLACE};
    }
    InLine *own = &aiming->lines->places.items[aiming->actor];
    if (own->line == NONE) {
        LineId line = line_of(leader, LINE_ESCORT);
        own->slot = choose_slot(aiming, leader);
        lines_join(aiming->lines, line, aiming->actor, lines_last(aiming->lines, line));
    }
    Vec2 point = slot_point(aiming, leader, own->slot);
    Vec2 ahead = walkers_facing(scene->walkers, leader);
    float leader_mps = vec2_length(walkers_velocity(scene->walkers, leader));
    float near_m = 2 * scene->model->objects[aiming->actor].radius_m + SIDE_GAP_M;
    Vec2 lag = vec2_sub(point, aiming->position);
    if (leader_mps < ARRIVAL_M && vec2_length(lag) < near_m) {
        return (Aim){.kind = AIM_STAND, .again_ticks = AIMING_TICKS};
    }
    float lead_m = navigator_free_run(scene->navigator, point, ahead, leader_mps * LEAD_SECONDS);
    float behind_m = vec2_length(lag) < 2 * near_m ? vec2_dot(lag, ahead) : vec2_length(lag);
    Aim aim = aim_walk(aiming, vec2_along(point, ahead, lead_m), ARRIVAL_M);
    aim.goal.speed_mps = fminf(fmaxf(leader_mps + behind_m * CATCH_UP_PER_SECOND, ARRIVAL_M),
                               fmaxf(aiming->speed_mps, leader_mps) * MOST_PACE);
    aim.goal.is_endless = true;
    aim.again_ticks = AIMING_TICKS;
    return aim;
}
