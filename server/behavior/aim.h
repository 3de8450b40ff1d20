// Where each walking verb is headed. An aim only chooses, and takes its place in a line; motion.c
// does the walking.
#pragma once

#include "behavior/lines.h"
#include "logic/reading.h"

// Well inside the half metre that `go_to` promises.
#define ARRIVAL_M 0.3f

typedef struct {
    const Scene *scene;
    const Node *node;
    Reading reading;
    Random *random;
    Lines *lines;
    ObjectId actor;
    Vec2 position;
    ZoneId default_zone;
    float distance_m; // the verb's distance argument, or negative
    float speed_mps;  // at the verb's pace
    bool is_under_way;
} Aiming;

typedef enum {
    AIM_WALK,
    AIM_STAND, // stay put for now
    AIM_THERE, // the verb is done
    AIM_NO_PLACE,
    AIM_WALLED_OFF,
} AimKind;

typedef struct {
    AimKind kind;
    Goal goal;
    Vec2 facing;          // for standing, or a goal that keeps its facing; else zero
    bool is_stopover;     // getting there does not end the verb
    uint32_t again_ticks; // when to aim again, or 0 for never
} Aim;

// The place that is the verb's first argument.
static inline bool aim_find_place(const Aiming *aiming, Place *place)
{
    return reading_place(&aiming->reading, &aiming->node->arguments[0], place);
}

static inline Aim aim_walk(const Aiming *aiming, Vec2 point, float within_m)
{
    return (Aim){AIM_WALK, {.point = point, .speed_mps = aiming->speed_mps, .within_m = within_m}};
}

// The nth of `count` directions round the compass, starting from a unit vector.
static inline Vec2 aim_fan(Vec2 first, int nth, int count)
{
    return vec2_rotate(first, vec2_from_heading(360.0f * (float)nth / (float)count));
}

// aim_places.c
Aim aim_go_to(const Aiming *aiming);
Aim aim_stand_at(const Aiming *aiming);
Aim aim_approach(const Aiming *aiming);
Aim aim_wander(const Aiming *aiming);
Aim aim_surround(const Aiming *aiming);
// aim_escort.c
Aim aim_accompany(const Aiming *aiming);
// aim_queue.c
Aim aim_queue(const Aiming *aiming);
// aim_escape.c
Aim aim_leave(const Aiming *aiming);
Aim aim_back_away(const Aiming *aiming);
Aim aim_flee(const Aiming *aiming);
Aim aim_cut_off(const Aiming *aiming);
