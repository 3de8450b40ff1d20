#include "logic/members.h"

#include "base/memory.h"

static const Polygon *zone_of(const Scene *scene, ObjectId crowd)
{
    return &scene->model->zones[model_crowd(scene->model, crowd)->zone].polygon;
}

static IdArray find_actors(const Scene *scene, const Polygon *zone)
{
    IdArray found = {0};
    walkers_in_box(scene->walkers, zone->bounds, &found);
    uint32_t kept = 0;
    ARRAY_EACH (const ObjectId, actor, &found) {
        if (polygon_contains(zone, walkers_position(scene->walkers, *actor))) {
            found.items[kept++] = *actor;
        }
    }
    found.count = kept;
    return found;
}

static bool is_within(const Scene *scene, const Polygon *zone, ObjectId object)
{
    return scene_has(scene, object) && polygon_contains(zone, scene_position(scene, object));
}

void members_gather(Scene *scene, ObjectId crowd)
{
    const Model *model = scene->model;
    const Polygon *zone = zone_of(scene, crowd);
    IdArray *members = &scene->members[crowd - model->first_crowd];
    ARRAY_FREE(members);
    *members = find_actors(scene, zone);
    for (ObjectId thing = model->actor_count; thing < model->first_crowd; thing++) {
        if (is_within(scene, zone, thing)) {
            ARRAY_PUSH(members, thing);
        }
    }
    array_sort_ids(members);
}

void members_init(Scene *scene, Ledger *ledger)
{
    scene->members = MEMORY_NEW(IdArray, model_crowd_count(scene->model));
    for (uint32_t i = 0; i < model_crowd_count(scene->model); i++) {
        members_gather(scene, scene->model->first_crowd + i);
        LEDGER_ARRAY(ledger, &scene->members[i]);
    }
}

void members_strike_upset(Scene *scene, const Mapping *mapping)
{
    for (uint32_t i = 0; i < model_crowd_count(scene->model); i++) {
        IdArray *members = &scene->members[i];
        uint32_t kept = 0;
        ARRAY_EACH (const ObjectId, member, members) {
            if (!mapping_upsets(mapping, *member)) {
                members->items[kept++] = *member;
            }
        }
        members->count = kept;
    }
}

static void trace_member(Scene *scene, TraceKind kind, ObjectId crowd, ObjectId object)
{
    TraceRecord *record = world_trace(&scene->world, kind);
    if (record) {
        record->object = object;
        record->crowd = crowd;
    }
}

// Records those of `these` who are not among `those`.
static void trace_missing(Scene *scene, TraceKind kind, ObjectId crowd, const IdArray *these,
                          const IdArray *those)
{
    ARRAY_EACH (const ObjectId, object, these) {
        if (!array_has_id(those, *object)) {
            trace_member(scene, kind, crowd, *object);
        }
    }
}

void members_review(Scene *scene, ObjectId actor)
{
    const Model *model = scene->model;
    for (ObjectId crowd = model->first_crowd; crowd < model_object_count(model); crowd++) {
        IdArray *members = &scene->members[crowd - model->first_crowd];
        bool belongs = is_within(scene, zone_of(scene, crowd), actor);
        if (belongs == array_has_id(members, actor)) {
            continue;
        }
        if (belongs) {
            ARRAY_PUSH(members, actor);
            array_sort_ids(members);
        } else {
            array_remove_id(members, actor);
        }
        trace_member(scene, belongs ? TRACE_ENTER : TRACE_LEAVE, crowd, actor);
    }
}

void members_refresh(Scene *scene, ObjectId crowd)
{
    if (!model_crowd(scene->model, crowd)->is_dynamic) {
        return;
    }
    IdArray *members = &scene->members[crowd - scene->model->first_crowd];
    IdArray now = find_actors(scene, zone_of(scene, crowd));
    ARRAY_EACH (const ObjectId, member, members) {
        if (!model_is_actor(scene->model, *member) && !model_is_loose(scene->model, *member)) {
            ARRAY_PUSH(&now, *member);
        }
    }
    ARRAY_EACH (const ObjectId, thing, &scene->loose_things) {
        if (is_within(scene, zone_of(scene, crowd), *thing)) {
            ARRAY_PUSH(&now, *thing);
        }
    }
    array_sort_ids(&now);
    if (scene->world.trace.is_on) {
        trace_missing(scene, TRACE_LEAVE, crowd, members, &now);
        trace_missing(scene, TRACE_ENTER, crowd, &now, members);
    }
    ARRAY_FREE(members);
    *members = now;
}
