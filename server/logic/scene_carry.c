// Carrying the scene over to an edited model: places, things, crowds and what is being witnessed.
#include "logic/scene.h"

#include "base/memory.h"
#include "logic/effects.h"
#include "logic/handling.h"
#include "logic/members.h"
#include "logic/shows.h"

static bool is_placed_anew(const Mapping *mapping, ObjectId id)
{
    ObjectId origin = mapping->origins.items[id];
    return origin == NONE || mapping->changes.items[origin].is_moved;
}

void scene_make_way(Scene *scene, const Mapping *mapping)
{
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        if (model_is_actor(scene->model, *object) && mapping->changes.items[*object].is_gone) {
            handling_put_down(scene, *object);
        } else if (mapping_upsets(mapping, *object) &&
                   scene_footing(scene, *object) == FOOTING_CARRIED) {
            handling_remove(scene, *object);
        }
    }
}

// The new scene has warned of everyone whom it found no room for, but most are elsewhere by now.
static void sift_warnings(Scene *next, const Mapping *mapping)
{
    Trace *trace = &next->world.trace;
    uint32_t kept = 0;
    ARRAY_EACH (TraceRecord, record, &trace->records) {
        if (is_placed_anew(mapping, record->object)) {
            record->tick = next->world.tick;
            trace->records.items[kept++] = *record;
        }
    }
    trace->records.count = kept;
}

static void carry_things(Scene *next, const Scene *old, const Mapping *mapping)
{
    for (ObjectId object = 0; object < old->model->first_crowd; object++) {
        ObjectId id = mapping_object(mapping, object);
        if (mapping_upsets(mapping, object)) {
            continue;
        }
        next->footings.items[id] = old->footings.items[object];
        if (!model_is_actor(old->model, object)) {
            Thing *thing = scene_thing(next, id);
            *thing = *scene_thing(old, object);
            mapping_update(mapping, NAME_OBJECT, &thing->carrier);
            thing->posture = world_map_symbol(&next->world, mapping, thing->posture);
        }
    }
    next->things_version =
        old->things_version + (mapping->changed.count || mapping->newcomers.count);
}

static bool drops(const Model *model, ObjectId owner, SymbolId prop)
{
    const Type *type = model_type_of(model, owner);
    for (const Show *show = type->shows; show < type->shows + type->show_count; show++) {
        if (show->kind == SHOW_DROPS && show->symbol == prop) {
            return true;
        }
    }
    return false;
}

static void carry_shows(Scene *next, const Scene *old, const Mapping *mapping)
{
    for (ObjectId actor = 0; actor < old->shown.count; actor++) {
        Shown shown = old->shown.items[actor];
        if (mapping_loses(mapping, NAME_OBJECT, actor)) {
            continue;
        }
        mapping_update(mapping, NAME_OBJECT, &shown.carried);
        mapping_update(mapping, NAME_SYMBOL, &shown.posture);
        shown.prop = shown.carried == NONE ? mapping_id(mapping, NAME_SYMBOL, shown.prop)
                                           : next->model->objects[shown.carried].prop;
        next->shown.items[mapping_object(mapping, actor)] = shown;
    }
    next->dropped.count = 0;
    ARRAY_EACH (const Dropped, was, &old->dropped) {
        Dropped dropped = {mapping_object(mapping, was->owner),
                           mapping_id(mapping, NAME_SYMBOL, was->prop), was->position};
        if (dropped.owner != NONE && drops(next->model, dropped.owner, dropped.prop)) {
            ARRAY_PUSH(&next->dropped, dropped);
        }
    }
}

static void carry_bodies(Scene *next, Scene *old, const Mapping *mapping)
{
    walkers_carry_over(next->walkers, old->walkers, mapping, next->world.births.items);
    IdArray disturbed = {0};
    walkers_find_disturbed(next->walkers, &mapping->ground_change, &disturbed);
    ARRAY_EACH (const ObjectId, actor, &disturbed) {
        Vec2 was_at = scene_position(next, *actor);
        if (scene_footing(next, *actor) == FOOTING_GROUND) {
            walkers_meet_new_ground(next->walkers, *actor);
            scene_warn_if_moved(next, *actor, was_at, scene_position(next, *actor));
        }
    }
    walkers_refresh(next->walkers);
    ARRAY_FREE(&disturbed);
}

static void carry_members(Scene *next, const Scene *old, const Mapping *mapping, ObjectId crowd)
{
    IdArray *members = &next->members[crowd - next->model->first_crowd];
    if (is_placed_anew(mapping, crowd)) {
        members_gather(next, crowd);
        return;
    }
    // The new scene's list is right about those who are where it put them.
    IdArray kept = {0};
    ARRAY_RESERVE(&kept, members->count);
    ARRAY_EACH (const ObjectId, member, members_of(old, mapping->origins.items[crowd])) {
        if (!mapping_upsets(mapping, *member)) {
            ARRAY_PUSH(&kept, mapping_object(mapping, *member));
        }
    }
    ARRAY_EACH (const ObjectId, member, members) {
        if (is_placed_anew(mapping, *member)) {
            ARRAY_PUSH(&kept, *member);
        }
    }
    if (!array_is_sorted(&kept)) {
        array_sort_ids(&kept);
    }
    ARRAY_FREE(members);
    *members = kept;
}

static bool keeps_deed(const Scene *old, const Mapping *mapping, const Deed *deed,
                       const Scopes *scopes)
{
    if (!mapping_keeps_event(mapping, deed->event)) {
        return false;
    }
    const Event *event = &mapping->next->events[mapping_id(mapping, NAME_EVENT, deed->event)];
    bool is_kept = event->seen;
    const Tree *tree = model_event_tree(old->model, deed->event);
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        is_kept = is_kept && scope_slots(scopes, deed->scope)[slot].kind != VALUE_NONE;
    }
    return is_kept;
}

static void carry_deeds(Scene *next, const Scene *old, const Mapping *mapping)
{
    ARRAY_EACH (const Deed, was, &old->deeds) {
        if (!keeps_deed(old, mapping, was, &next->world.scopes)) {
            scope_drop(&next->world.scopes, was->scope);
            continue;
        }
        Deed deed = *was;
        mapping_update(mapping, NAME_EVENT, &deed.event);
        uint32_t first = next->witnesses.count;
        for (uint32_t i = 0; i < was->witness_count; i++) {
            ObjectId witness =
                mapping_object(mapping, old->witnesses.items[was->first_witness + i]);
            if (witness != NONE) {
                ARRAY_PUSH(&next->witnesses, witness);
            }
        }
        // One that nobody has looked at yet has no place in the list.
        deed.first_witness = min_u32(first, was->first_witness);
        deed.witness_count = next->witnesses.count - first;
        if (deed.witness_count) {
            array_sort_ids(&(IdArray){next->witnesses.items + first, deed.witness_count});
        }
        ARRAY_PUSH(&next->deeds, deed);
    }
}

static void carry_signs(Scene *next, Scene *old, const Mapping *mapping)
{
    ARRAY_EACH (Sign, sign, &old->signs) {
        if (!mapping_loses(mapping, NAME_OBJECT, sign->object)) {
            mapping_update(mapping, NAME_OBJECT, &sign->object);
            ARRAY_PUSH(&next->signs, *sign);
        }
    }
    MEMORY_SWAP(&next->sign_points, &old->sign_points);
}

static void carry_incidents(Scene *next, const Scene *old, const Mapping *mapping)
{
    ARRAY_EACH (const Incident, was, &old->incidents) {
        Incident incident = *was;
        mapping_update(mapping, NAME_EVENT, &incident.event);
        mapping_update(mapping, NAME_OBJECT, &incident.doer);
        mapping_update(mapping, NAME_OBJECT, &incident.target);
        if (incident.event != NONE && next->model->events[incident.event].seen) {
            ARRAY_PUSH(&next->incidents, incident);
        }
    }
}

static void restate(Scene *next, const Mapping *mapping)
{
    ARRAY_EACH (const Restatement, edited, &mapping->restatements) {
        Fact fact = {edited->subject, edited->id, edited->other};
        effects_set(next, fact,
                    fact.other == NONE
                        ? facts_start_value(&next->world.facts, fact, next->world.seed)
                        : edited->is_linked);
    }
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        const ObjectChange *change = &mapping->changes.items[*object];
        if (change->is_moved || change->is_retyped) {
            shows_update(next, mapping_object(mapping, *object));
        }
    }
    ARRAY_EACH (const ObjectId, id, &mapping->newcomers) {
        shows_update(next, *id);
    }
}

void scene_carry_over(Scene *next, Scene *old, const Mapping *mapping)
{
    world_carry_over(&next->world, &old->world, mapping);
    sift_warnings(next, mapping);
    carry_things(next, old, mapping);
    carry_shows(next, old, mapping);
    carry_bodies(next, old, mapping);
    handling_meet_new_ground(next, &mapping->ground_change);
    for (ObjectId crowd = next->model->first_crowd; crowd < model_object_count(next->model);
         crowd++) {
        carry_members(next, old, mapping, crowd);
    }
    carry_deeds(next, old, mapping);
    carry_signs(next, old, mapping);
    carry_incidents(next, old, mapping);
    restate(next, mapping);
}
