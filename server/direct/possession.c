#include "direct/possession.h"

#include "logic/handling.h"
#include "logic/shows.h"

#define ARRIVAL_M 0.3f
#define LEAD_SECONDS 1.0f
// Aiming this far into a wall makes a walker slide along it.
#define SLIDE_M 0.3f

void possession_init(Possession *possession, Scheduler *scheduler, Ledger *ledger)
{
    possession->scheduler = scheduler;
    LEDGER_ARRAY(ledger, &possession->puppets);
    LEDGER_VALUE(ledger, &possession->version);
}

Puppet *possession_find(const Possession *possession, ObjectId actor)
{
    ARRAY_EACH (Puppet, puppet, &possession->puppets) {
        if (puppet->actor == actor) {
            return puppet;
        }
    }
    return NULL;
}

static void set_player(Possession *possession, ObjectId actor, uint32_t player)
{
    World *world = &possession->scheduler->scene->world;
    array_pad_ids(&world->players, actor + 1);
    world->players.items[actor] = player;
    world_note_status(world, actor);
    possession->version++;
    TraceRecord *record = world_trace(world, TRACE_PLAYER);
    if (record) {
        record->object = actor;
        record->outcome = player == NONE ? "released" : "possessed";
    }
    scheduler_shut_out(possession->scheduler, actor);
}

// An event's own walk is left alone.
static void halt(Possession *possession, Puppet *puppet)
{
    const Scheduler *scheduler = possession->scheduler;
    if (puppet->is_walking && scheduler->runner->poses.items[puppet->actor].motion == NONE) {
        walkers_stop(scheduler->scene->walkers, puppet->actor);
        shows_update(scheduler->scene, puppet->actor);
    }
    puppet->is_walking = false;
}

void possession_take(Possession *possession, ObjectId actor, uint32_t player)
{
    ARRAY_PUSH(&possession->puppets, (Puppet){.actor = actor});
    set_player(possession, actor, player);
}

void possession_let_go(Possession *possession, ObjectId actor)
{
    Puppet *puppet = possession_find(possession, actor);
    halt(possession, puppet);
    ARRAY_REMOVE(&possession->puppets, (uint32_t)(puppet - possession->puppets.items));
    set_player(possession, actor, NONE);
}

void possession_steer(Possession *possession, ObjectId actor, Steer steer)
{
    Puppet *puppet = possession_find(possession, actor);
    if (steer.kind != STEER_ALONG) {
        halt(possession, puppet);
    }
    puppet->steer = steer;
}

static void set_out(Scene *scene, Puppet *puppet)
{
    handling_climb_down(scene, puppet->actor);
    Goal goal = {
        .point = puppet->steer.vector,
        .speed_mps = scene_speed(scene, puppet->actor) * puppet->steer.pace,
        .within_m = ARRIVAL_M,
        .has_right_of_way = true,
    };
    if (puppet->steer.kind == STEER_ALONG) {
        Vec2 at = scene_position(scene, puppet->actor);
        float room_m = navigator_free_run(scene->navigator, at, puppet->steer.vector,
                                          1 + goal.speed_mps * LEAD_SECONDS);
        goal.point = vec2_along(at, puppet->steer.vector, room_m + SLIDE_M);
        goal.within_m = 0;
        goal.is_endless = true;
    }
    puppet->is_walking = walkers_go(scene->walkers, puppet->actor, &goal);
}

void possession_walk(Possession *possession)
{
    Scene *scene = possession->scheduler->scene;
    ARRAY_EACH (Puppet, puppet, &possession->puppets) {
        if (world_holder(&scene->world, puppet->actor) != NONE ||
            scene->shown.items[puppet->actor].posture != NONE) {
            halt(possession, puppet);
        } else if (puppet->steer.kind == STEER_ALONG ||
                   (puppet->steer.kind == STEER_TO_POINT && !puppet->is_walking)) {
            set_out(scene, puppet);
        }
    }
}

void possession_hear_walkers(Possession *possession, WalkReports reports)
{
    const World *world = &possession->scheduler->scene->world;
    for (uint32_t i = 0; possession->puppets.count && i < reports.count; i++) {
        ObjectId actor = reports.items[i].walker;
        Puppet *puppet =
            world_player(world, actor) == NONE ? NULL : possession_find(possession, actor);
        if (puppet && puppet->is_walking && puppet->steer.kind == STEER_TO_POINT) {
            possession_steer(possession, actor, (Steer){STEER_STAND});
        }
    }
}
