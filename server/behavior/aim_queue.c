// Queueing. Each place follows from the one ahead of it, so a queue bends at walls, and moves up
// in a ripple.
#include "behavior/aim.h"

#define HEAD_GAP_M 0.65f // between bodies; the head needs room to leave
#define GAP_M 0.3f
#define WALL_GAP_M 0.5f
#define JOINING_M 2.5f
// Someone who has been jostled this little does not trouble to step back.
#define IN_PLACE_M 0.45f

enum {
    GLANCE_TICKS = 8,
    BEARINGS = 8,
};

typedef struct {
    Vec2 point;
    Vec2 back;
} Berth;

static Berth head_berth(const Aiming *aiming, const Place *place)
{
    const Scene *scene = aiming->scene;
    if (place->is_spot) {
        return (Berth){navigator_nearest_free(scene->navigator, place->point),
                       vec2_scale(place->facing, -1)};
    }
    const Object *objects = scene->model->objects;
    Vec2 front = scene_facing(scene, place->object);
    float apart_m = objects[place->object].radius_m + objects[aiming->actor].radius_m + GAP_M;
    return (Berth){
        navigator_nearest_free(scene->navigator, vec2_along(place->point, front, apart_m)), front};
}

// Straight on if there is room, else the slightest bend that has some.
static Berth berth_behind(const Aiming *aiming, ObjectId ahead)
{
    const Object *objects = aiming->scene->model->objects;
    const InLine *place = &aiming->lines->places.items[ahead];
    bool is_head = lines_ahead_of(aiming->lines, ahead) == NONE;
    float apart_m =
        objects[ahead].radius_m + objects[aiming->actor].radius_m + (is_head ? HEAD_GAP_M : GAP_M);

    Vec2 best = place->back;
    float most_m = -1;
    for (int i = 0; i < BEARINGS - 1 && most_m < apart_m + WALL_GAP_M; i++) {
        Vec2 back = aim_fan(place->back, i % 2 ? (i + 1) / 2 : -i / 2, BEARINGS);
        float room_m = navigator_free_run(aiming->scene->navigator, place->point, back,
                                          apart_m + 2 * WALL_GAP_M);
        if (room_m > most_m) {
            most_m = room_m;
            best = back;
        }
    }
    return (Berth){vec2_along(place->point, best, fminf(apart_m, most_m)), best};
}

// A story does not wait for extras: its people go next.
static ObjectId whom_to_follow(const Aiming *aiming, LineId line)
{
    const Lines *lines = aiming->lines;
    const Hold *holds = aiming->scene->world.holds.items;
    ObjectId ahead = lines_last(lines, line);
    while (ahead != NONE && lines_ahead_of(lines, ahead) != NONE &&
           holds[aiming->actor].rank >= LEVEL_STORY && holds[ahead].rank < LEVEL_STORY) {
        ahead = lines_ahead_of(lines, ahead);
    }
    return ahead;
}

Aim aim_queue(const Aiming *aiming)
{
    Place place;
    if (!aim_find_place(aiming, &place) || place.object == NONE) {
        return (Aim){AIM_NO_PLACE};
    }
    Lines *lines = aiming->lines;
    InLine *own = &lines->places.items[aiming->actor];
    LineId line = own->line != NONE ? own->line : line_of(place.object, LINE_QUEUE);
    ObjectId ahead =
        own->line != NONE ? lines_ahead_of(lines, aiming->actor) : whom_to_follow(aiming, line);
    Berth berth = ahead == NONE ? head_berth(aiming, &place) : berth_behind(aiming, ahead);

    // Places go to those who get there first, not to those who set out first.
    float away_m = vec2_distance(aiming->position, berth.point);
    if (own->line == NONE && away_m < JOINING_M) {
        lines_join(lines, line, aiming->actor, ahead);
    }
    if (own->line != NONE) {
        own->point = berth.point;
        own->back = berth.back;
    }

    Aim aim = aim_walk(aiming, berth.point, ARRIVAL_M / 2);
    aim.again_ticks = GLANCE_TICKS;
    aim.is_stopover = ahead != NONE || own->line == NONE;
    aim.goal.is_exact = !aim.is_stopover;
    if (aim.is_stopover && away_m < IN_PLACE_M && !aiming->is_under_way) {
        aim.kind = AIM_STAND;
        aim.facing = vec2_scale(berth.back, -1);
    }
    return aim;
}
