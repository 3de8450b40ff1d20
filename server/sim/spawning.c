// Actors who come into a running world, and leave it.
#include "sim/internal.h"

#include "logic/effects.h"
#include "logic/handling.h"
#include "logic/members.h"

static void announce(Sim *sim, TraceKind kind, ObjectId actor)
{
    TraceRecord *record = world_trace(&sim->scene.world, kind);
    if (record) {
        record->object = actor;
    }
    members_review(&sim->scene, actor);
    scheduler_shut_out(&sim->scheduler, actor);
    // So that plans are checked, and blocked steps look again.
    sim->scene.world.facts.settled_version++;
}

void sim_spawn(Sim *sim, ObjectId actor, Vec2 point, Vec2 facing)
{
    bool has_facing = vec2_dot(facing, facing) > 0;
    handling_bring_in(&sim->scene, actor, point,
                      has_facing ? facing : scene_facing(&sim->scene, actor));
    announce(sim, TRACE_SPAWN, actor);
}

static void end_event(Sim *sim, ObjectId actor)
{
    scheduler_cut_short(&sim->scheduler, actor);
    sim_run_trees(sim);
}

void sim_remove(Sim *sim, ObjectId actor)
{
    Scene *scene = &sim->scene;
    players_stop(&sim->players, actor);
    if (hands_grip_on(&sim->hands, actor)) {
        hands_drop(&sim->hands, actor, scene_position(scene, actor));
    }
    if (world_player(&scene->world, actor) != NONE) {
        possession_let_go(&sim->possession, actor);
    }
    // Its episodes clean up while they can still have it.
    end_event(sim, actor);
    for (PursuitId id = 0; id < sim->minds.pursuits.all.count; id++) {
        const Pursuit *pursuit = minds_pursuit(&sim->minds, id);
        if (pursuit->rule != NONE && pursuit->owner == actor) {
            sim_wind_up(sim, id, "its owner was removed");
        }
    }
    handling_put_down(scene, actor);
    handling_remove(scene, actor);
    announce(sim, TRACE_REMOVE, actor);
    // An event that directs its crowd may have taken it meanwhile.
    end_event(sim, actor);
    effects_renew(scene, actor);
    recall_erase(&scene->world.recall, actor);
}
