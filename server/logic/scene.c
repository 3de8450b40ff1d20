#include "logic/scene.h"

#include "base/memory.h"
#include "logic/handling.h"
#include "logic/members.h"
#include "logic/shows.h"

enum {
    PLACING_TRIES = 64
};

// A nudge off the edge of a wall is not worth a warning.
#define NOTICEABLE_MOVE_M 0.45f

static float draw(const Scene *scene, ObjectId actor, Spread spread, const char *purpose)
{
    if (spread.low == spread.high) {
        return (float)spread.low;
    }
    Random random =
        random_stream(scene->world.seed, model_object_name(scene->model, actor), purpose);
    return (float)random_between(&random, spread.low, spread.high);
}

static Vec2 draw_start(const Scene *scene, ObjectId actor)
{
    Random random =
        random_stream(scene->world.seed, model_object_name(scene->model, actor), "/place");
    Vec2 point = {0};
    for (int i = 0; i < PLACING_TRIES; i++) {
        point = scene_random_point(scene, scene->model->objects[actor].zone, &random);
        if (navigator_is_free(scene->navigator, point)) {
            break;
        }
    }
    return point;
}

void scene_warn_if_moved(Scene *scene, ObjectId actor, Vec2 wanted, Vec2 at)
{
    bool is_moved = vec2_distance(at, wanted) > NOTICEABLE_MOVE_M;
    TraceRecord *record = is_moved ? world_trace(&scene->world, TRACE_WARNING) : NULL;
    if (record) {
        record->object = actor;
        record->why = arena_printf(
            &scene->world.trace.arena,
            "%s has no room at (%.2f, %.2f), and was moved to free ground at (%.2f, %.2f)",
            model_object_name(scene->model, actor), wanted.x, wanted.y, at.x, at.y);
    }
}

static void place_actor(Scene *scene, ObjectId actor)
{
    const Object *object = &scene->model->objects[actor];
    Vec2 wanted = object->is_placed ? object->at : draw_start(scene, actor);
    Vec2 at = navigator_nearest_free(scene->navigator, wanted);
    Vec2 facing = vec2_from_heading(draw(scene, actor, object->heading, "/heading"));
    walkers_place(scene->walkers, actor, at, facing, object->radius_m);
    if (object->is_in_palette) {
        walkers_leave(scene->walkers, actor);
    } else {
        scene_warn_if_moved(scene, actor, wanted, at);
    }
}

static IdSpan *find_spans(const Model *model)
{
    IdSpan *spans = MEMORY_NEW(IdSpan, names_count(&model->type_names));
    for (ObjectId object = 0; object < model_object_count(model); object++) {
        const Type *type = model_type_of(model, object);
        for (uint32_t i = 0; i < type->ancestor_count; i++) {
            IdSpan *span = &spans[type->ancestors[i]];
            *span = (IdSpan){span->end ? span->first : object, object + 1};
        }
    }
    return spans;
}

void scene_init(Scene *scene, const Model *model, const Terrain *terrain, uint64_t seed,
                Ledger *ledger)
{
    scene->model = model;
    scene->span_of_type = find_spans(model);
    world_init(&scene->world, model, seed, ledger);
    scene->navigator = navigator_create(terrain);
    scene->walkers = walkers_create(terrain, model->actor_count, ledger);

    for (ObjectId actor = 0; actor < model->actor_count; actor++) {
        place_actor(scene, actor);
    }
    walkers_refresh(scene->walkers);
    handling_init(scene, ledger);
    members_init(scene, ledger);
    shows_init(scene, ledger);
    LEDGER_ARRAY(ledger, &scene->deeds);
    LEDGER_ARRAY(ledger, &scene->witnesses);
    LEDGER_ARRAY(ledger, &scene->signs);
    LEDGER_ARRAY(ledger, &scene->sign_points);
    LEDGER_ARRAY(ledger, &scene->incidents);
}

void scene_free(Scene *scene)
{
    free(scene->span_of_type);
    free(scene->members);
    ARRAY_FREE(&scene->loose_things);
    walkers_free(scene->walkers);
    navigator_free(scene->navigator);
    trace_free(&scene->world.trace);
}

Vec2 scene_position(const Scene *scene, ObjectId object)
{
    const Model *model = scene->model;
    if (model_is_actor(model, object)) {
        return walkers_position(scene->walkers, object);
    }
    if (model_is_crowd(model, object)) {
        return model->zones[model_crowd(model, object)->zone].middle;
    }
    const Thing *thing = scene_thing(scene, object);
    return thing->carrier == NONE ? thing->position
                                  : walkers_position(scene->walkers, thing->carrier);
}

Vec2 scene_facing(const Scene *scene, ObjectId object)
{
    if (model_is_actor(scene->model, object)) {
        return walkers_facing(scene->walkers, object);
    }
    return vec2_from_heading((float)scene->model->objects[object].heading.low);
}

float scene_speed(const Scene *scene, ObjectId actor)
{
    return draw(scene, actor, scene->model->objects[actor].speed_mps, "/speed");
}

Vec2 scene_random_point(const Scene *scene, ZoneId zone, Random *random)
{
    if (zone == NONE) {
        return box_random_point(ground_box(&scene->model->ground), random);
    }
    return polygon_random_point(&scene->model->zones[zone].polygon, random);
}
