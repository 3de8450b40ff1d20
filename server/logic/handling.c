#include "logic/handling.h"

#include "logic/shows.h"

#define ARM_M 0.5f
#define LOW_OBSTACLE_M 1.0f

void handling_init(Scene *scene, Ledger *ledger)
{
    const Model *model = scene->model;
    for (ObjectId id = model->actor_count; id < model->first_crowd; id++) {
        const Object *object = &model->objects[id];
        ARRAY_PUSH(&scene->things,
                   (Thing){.position = object->at, .carrier = NONE, .posture = NONE});
        if (object->prop != NONE) {
            ARRAY_PUSH(&scene->loose_things, id);
        }
    }
    for (ObjectId id = 0; id < model_object_count(model); id++) {
        ARRAY_PUSH(&scene->footings,
                   model->objects[id].is_in_palette ? FOOTING_ABSENT : FOOTING_GROUND);
    }
    LEDGER_ARRAY(ledger, &scene->things);
    LEDGER_ARRAY(ledger, &scene->footings);
    LEDGER_VALUE(ledger, &scene->things_version);
}

static void set_carrier(Scene *scene, ObjectId id, ObjectId carrier)
{
    Thing *thing = scene_thing(scene, id);
    ObjectId actor = carrier == NONE ? thing->carrier : carrier;
    thing->position = scene_position(scene, id);
    thing->carrier = carrier;
    if (actor != NONE) {
        scene->shown.items[actor].carried = carrier == NONE ? NONE : id;
        shows_update(scene, actor);
    }
}

static void settle(Scene *scene, ObjectId object, Footing footing, Vec2 point)
{
    point = scene_clamp(scene, point);
    if (scene->footings.items[object] != footing) {
        scene->footings.items[object] = (uint8_t)footing;
        world_note_status(&scene->world, object);
    }
    if (model_is_actor(scene->model, object)) {
        walkers_move(scene->walkers, object, point);
        shows_update(scene, object);
    } else {
        set_carrier(scene, object, NONE);
        scene_thing(scene, object)->position = point;
        scene->things_version++;
    }
}

void handling_put_down(Scene *scene, ObjectId actor)
{
    ObjectId thing = scene->shown.items[actor].carried;
    if (thing != NONE) {
        Vec2 at = scene_position(scene, actor);
        Vec2 ahead = scene_facing(scene, actor);
        settle(scene, thing, FOOTING_GROUND,
               vec2_along(at, ahead, navigator_free_run(scene->navigator, at, ahead, ARM_M)));
    }
}

void handling_take(Scene *scene, ObjectId actor, ObjectId thing)
{
    handling_put_down(scene, actor);
    settle(scene, thing, FOOTING_CARRIED, scene_position(scene, thing));
    set_carrier(scene, thing, actor);
}

static void take_out(Scene *scene, ObjectId object, Footing footing)
{
    settle(scene, object, footing, scene_position(scene, object));
    if (model_is_actor(scene->model, object)) {
        walkers_leave(scene->walkers, object);
        walkers_refresh(scene->walkers);
    }
}

void handling_remove(Scene *scene, ObjectId object)
{
    take_out(scene, object, FOOTING_ABSENT);
}

void handling_send_off(Scene *scene, ObjectId actor)
{
    take_out(scene, actor, FOOTING_OFF_STAGE);
}

void handling_bring_in(Scene *scene, ObjectId actor, Vec2 point, Vec2 facing)
{
    Vec2 at = navigator_nearest_free(scene->navigator, scene_clamp(scene, point));
    walkers_enter(scene->walkers, actor, at, facing);
    walkers_refresh(scene->walkers);
    scene->footings.items[actor] = FOOTING_GROUND;
    world_note_status(&scene->world, actor);
    shows_update(scene, actor);
}

void handling_lift(Scene *scene, ObjectId object, Vec2 point)
{
    settle(scene, object, FOOTING_LIFTED, point);
}

static bool is_on_low_obstacle(const Ground *ground, Vec2 point)
{
    if (!box_contains(ground_box(ground), point)) {
        return false;
    }
    bool is_on_any = false;
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        const Obstacle *obstacle = &ground->obstacles[i];
        if (polygon_contains(&obstacle->polygon, point)) {
            if (obstacle->height_m > LOW_OBSTACLE_M || obstacle->object != NONE) {
                return false;
            }
            is_on_any = true;
        }
    }
    return is_on_any;
}

void handling_let_fall(Scene *scene, ObjectId object, Vec2 point)
{
    if (is_on_low_obstacle(&scene->model->ground, point)) {
        settle(scene, object, FOOTING_STRANDED, point);
    } else {
        settle(scene, object, FOOTING_GROUND, navigator_nearest_free(scene->navigator, point));
    }
}

void handling_climb_down(Scene *scene, ObjectId actor)
{
    if (scene_footing(scene, actor) == FOOTING_STRANDED) {
        settle(scene, actor, FOOTING_GROUND,
               navigator_nearest_free(scene->navigator, scene_position(scene, actor)));
    }
}

void handling_meet_new_ground(Scene *scene, const GroundChange *ground_change)
{
    const Model *model = scene->model;
    for (ObjectId id = 0; id < model->first_crowd; id++) {
        Footing footing = scene_footing(scene, id);
        if (footing == FOOTING_GROUND && model_is_actor(model, id)) {
            continue;
        }
        Vec2 at = scene_position(scene, id);
        bool is_disturbed = ground_change_is_near(ground_change, (Box){at, at}, 0);
        // A thing that is where its author put it may well be meant to lie on an obstacle.
        bool was_put_down = footing == FOOTING_GROUND && !vec2_equals(at, model->objects[id].at);
        if (footing == FOOTING_LIFTED && is_disturbed) {
            handling_lift(scene, id, at);
        } else if (footing == FOOTING_STRANDED
                       ? is_disturbed || !is_on_low_obstacle(&model->ground, at)
                       : is_disturbed && was_put_down) {
            handling_let_fall(scene, id, at);
        }
    }
}
