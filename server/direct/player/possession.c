#include "direct/player/possession.h"

#include "logic/handling.h"
#include "logic/shows.h"

#define ARRIVAL_M 0.3f
#define LEAD_SECONDS 1.0f
#define LEAST_ROOM_M 0.25f
#define LEAST_SLIDE_M 0.9f
#define SLIDE_STEP_DEGREES 15.0f

enum {
    // To either side. Someone who walks at a wall more squarely than these allow just stops.
    SLIDE_STEPS = 4
};

void possession_init(Possession *possession, Scheduler *scheduler, Ledger *ledger)
{
    possession->scheduler = scheduler;
    LEDGER_ARRAY(ledger, &possession->puppets);
    LEDGER_VALUE(ledger, &possession->driven_count);
    LEDGER_VALUE(ledger, &possession->version);
}

// NULL if the actor is nobody's.
static Puppet *find_puppet(const Possession *possession, ObjectId actor)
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
    Puppet *puppet = find_puppet(possession, actor);
    possession_end_drive(possession, actor);
    halt(possession, puppet);
    ARRAY_REMOVE(&possession->puppets, (uint32_t)(puppet - possession->puppets.items));
    set_player(possession, actor, NONE);
}

void possession_steer(Possession *possession, ObjectId actor, Steer steer)
{
    Puppet *puppet = find_puppet(possession, actor);
    if (steer.kind != STEER_ALONG) {
        halt(possession, puppet);
    }
    puppet->steer = steer;
}

const Drive *possession_find_drive(const Possession *possession, ObjectId object)
{
    if (possession->driven_count == 0 ||
        world_player(&possession->scheduler->scene->world, object) == NONE) {
        return NULL;
    }
    const Puppet *puppet = find_puppet(possession, object);
    return puppet->is_driven ? &puppet->drive : NULL;
}

void possession_drive(Possession *possession, ObjectId actor, Drive drive)
{
    possession_steer(possession, actor, (Steer){STEER_STAND});
    Puppet *puppet = find_puppet(possession, actor);
    drive.tick = possession->scheduler->scene->world.tick;
    bool keeps_clip = puppet->is_driven && puppet->drive.clip == drive.clip;
    drive.clip_tick = keeps_clip ? puppet->drive.clip_tick : drive.tick;
    possession->driven_count += !puppet->is_driven;
    puppet->is_driven = true;
    puppet->drive = drive;
}

void possession_end_drive(Possession *possession, ObjectId object)
{
    if (!possession_find_drive(possession, object)) {
        return;
    }
    Scene *scene = possession->scheduler->scene;
    find_puppet(possession, object)->is_driven = false;
    possession->driven_count--;
    // One that is stranded has yet to be moved at all.
    if (scene_footing(scene, object) == FOOTING_GROUND) {
        walkers_end_drive(scene->walkers, object);
    }
}

void possession_make_way(Possession *possession, const Mapping *mapping)
{
    for (uint32_t i = possession->puppets.count; i-- > 0;) {
        Puppet *puppet = &possession->puppets.items[i];
        if (mapping_loses(mapping, NAME_OBJECT, puppet->actor)) {
            possession_let_go(possession, puppet->actor);
        } else if (mapping_upsets(mapping, puppet->actor)) {
            possession_end_drive(possession, puppet->actor);
            halt(possession, puppet);
        }
    }
}

void possession_carry_over(Possession *next, const Possession *old, const Mapping *mapping)
{
    ARRAY_EACH (const Puppet, was, &old->puppets) {
        Puppet puppet = *was;
        mapping_update(mapping, NAME_OBJECT, &puppet.actor);
        if (puppet.is_driven) {
            puppet.drive.clip =
                world_map_symbol(&next->scheduler->scene->world, mapping, puppet.drive.clip);
        }
        ARRAY_PUSH(&next->puppets, puppet);
    }
    next->driven_count = old->driven_count;
    next->version = old->version;
}

// Straight on if there is room, else along the wall. Returns false if there is no way.
static bool aim_along(const Scene *scene, const Puppet *puppet, Goal *goal)
{
    Vec2 at = scene_position(scene, puppet->actor);
    for (int i = 0; i <= 2 * SLIDE_STEPS; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -i / 2;
        Vec2 turn = vec2_from_heading(SLIDE_STEP_DEGREES * (float)steps);
        Vec2 direction = vec2_rotate(puppet->steer.vector, turn);
        float room_m =
            navigator_free_run(scene->navigator, at, direction, 1 + goal->speed_mps * LEAD_SECONDS);
        if (room_m >= (i ? LEAST_SLIDE_M : LEAST_ROOM_M)) {
            goal->point = vec2_along(at, direction, room_m);
            goal->speed_mps *= turn.x;
            goal->within_m = 0;
            goal->is_endless = true;
            return true;
        }
    }
    return false;
}

static void set_out(Possession *possession, Puppet *puppet)
{
    Scene *scene = possession->scheduler->scene;
    handling_climb_down(scene, puppet->actor);
    Goal goal = {
        .point = puppet->steer.vector,
        .speed_mps = scene_speed(scene, puppet->actor) * puppet->steer.pace,
        .within_m = ARRIVAL_M,
        .has_right_of_way = true,
    };
    if (puppet->steer.kind == STEER_ALONG && !aim_along(scene, puppet, &goal)) {
        halt(possession, puppet);
        walkers_face(scene->walkers, puppet->actor, puppet->steer.vector);
        return;
    }
    puppet->is_walking = walkers_go(scene->walkers, puppet->actor, &goal);
}

void possession_walk(Possession *possession)
{
    Scene *scene = possession->scheduler->scene;
    ARRAY_EACH (Puppet, puppet, &possession->puppets) {
        if (puppet->is_driven) {
            drive_move(scene, puppet->actor, &puppet->drive);
        } else if (world_holder(&scene->world, puppet->actor) != NONE ||
                   scene->shown.items[puppet->actor].posture != NONE) {
            halt(possession, puppet);
        } else if (puppet->steer.kind == STEER_ALONG ||
                   (puppet->steer.kind == STEER_TO_POINT && !puppet->is_walking)) {
            set_out(possession, puppet);
        }
    }
}

void possession_hear_walkers(Possession *possession, WalkReports reports)
{
    const World *world = &possession->scheduler->scene->world;
    for (uint32_t i = 0; possession->puppets.count && i < reports.count; i++) {
        ObjectId actor = reports.items[i].walker;
        Puppet *puppet = world_player(world, actor) == NONE ? NULL : find_puppet(possession, actor);
        if (puppet && puppet->is_walking && puppet->steer.kind == STEER_TO_POINT) {
            possession_steer(possession, actor, (Steer){STEER_STAND});
        }
    }
}
