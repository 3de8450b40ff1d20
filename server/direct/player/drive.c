#include "direct/player/drive.h"

#include "base/ticks.h"
#include "logic/handling.h"

// Any slower, it keeps its facing.
#define TURNING_MPS 0.1f

enum {
    // Enough to bridge late requests, without running far from an engine that has stalled.
    COASTING_TICKS = TICKS_PER_SECOND / 2
};

static Vec2 first_velocity(const Drive *drive, Vec2 from, Vec2 to)
{
    if (drive->has_velocity) {
        return drive->velocity;
    }
    Vec2 velocity = vec2_scale(vec2_sub(to, from), TICKS_PER_SECOND);
    return vec2_length(velocity) <= TOP_SPEED_MPS ? velocity : (Vec2){0, 0};
}

static bool can_coast(const Scene *scene, const Drive *drive, Vec2 from, Vec2 to)
{
    return scene->world.tick - drive->tick <= COASTING_TICKS &&
           vec2_equals(to, scene_clamp(scene, to)) &&
           (navigator_is_free(scene->navigator, to) || !navigator_is_free(scene->navigator, from));
}

void drive_move(Scene *scene, ObjectId actor, const Drive *drive)
{
    handling_climb_down(scene, actor);
    Vec2 from = scene_position(scene, actor);
    Vec2 velocity = drive->velocity;
    Vec2 to = vec2_along(from, velocity, TICK_SECONDS);
    if (drive->tick == scene->world.tick) {
        to = scene_clamp(scene, drive->at);
        velocity = first_velocity(drive, from, to);
    } else if (!can_coast(scene, drive, from, to)) {
        to = from;
        velocity = (Vec2){0, 0};
    }
    Vec2 facing = drive->facing;
    if (vec2_dot(facing, facing) == 0) {
        float speed_mps = vec2_length(velocity);
        facing = speed_mps > TURNING_MPS ? vec2_scale(velocity, 1 / speed_mps)
                                         : scene_facing(scene, actor);
    }
    walkers_drive(scene->walkers, actor, to, velocity, facing);
}
