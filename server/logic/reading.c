#include "logic/reading.h"

#include "logic/shows.h"

// Between an object's edge and the middle of someone at one of its built-in spots.
#define SPOT_GAP_M 0.45f
#define OPINION_STEPS 1e6

bool reading_has_object(const Reading *reading, uint32_t slot_count, ObjectId object)
{
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        Objects objects = reading_objects(reading, &reading->slots[slot]);
        for (uint32_t i = 0; i < objects.count; i++) {
            if (objects.items[i].kind == VALUE_OBJECT && objects.items[i].id == object) {
                return true;
            }
        }
    }
    return false;
}

static bool lease_will_end(const Reading *reading, const Lease *lease)
{
    for (uint64_t left = reading->slots_taken; left; left &= left - 1) {
        Objects taken = reading_objects(reading, &reading->slots[__builtin_ctzll(left)]);
        for (uint32_t i = 0; i < taken.count; i++) {
            ObjectId object = taken.items[i].id;
            const Hold *hold = &reading->scene->world.holds.items[object];
            if (hold->run == lease->run && (!hold->is_spare || object == lease->fact.subject)) {
                return true;
            }
        }
    }
    return false;
}

double reading_fact(const Reading *reading, Fact fact)
{
    const Facts *facts = &reading->scene->world.facts;
    if (reading->supposition) {
        return supposition_get(reading->supposition, facts, fact);
    }
    const Lease *leases = facts->leases.all.items;
    double value = facts_get_settled(facts, fact);
    CHAIN_EACH (lease, facts->objects.items[fact.subject].first_lease, leases, of_subject) {
        if (fact_equals(leases[lease].fact, fact) && !lease_will_end(reading, &leases[lease])) {
            value = leases[lease].value;
        }
    }
    return value;
}

ObjectId reading_object(const Reading *reading, const Operand *operand)
{
    if (operand->kind == OPERAND_ABSENT || operand->member_kind != MEMBER_NONE) {
        return NONE;
    }
    const Value *value = reading_base(reading, operand);
    return value->kind == VALUE_OBJECT ? value->id : NONE;
}

double reading_opinion(const Reading *reading, ObjectId judge, ObjectId other, KeyId key)
{
    const World *world = &reading->scene->world;
    if (!model_field(world->model, other, key)) {
        return NAN;
    }
    const Acquaintance *acquaintance = recall_acquaintance(&world->recall, judge, other);
    double opinion = reading_fact(reading, fact_of_key(other, key)) +
                     recall_change(&world->recall, acquaintance, key, world->tick);
    // Rounded, so that 0.5 - 0.3 is the 0.2 that the author expects.
    return floor(fmax(0, fmin(opinion, 1)) * OPINION_STEPS + 0.5) / OPINION_STEPS;
}

Value reading_value(const Reading *reading, const Operand *operand)
{
    if (operand->kind == OPERAND_ABSENT) {
        return (Value){0};
    }
    if (operand->kind == OPERAND_TIME) {
        return value_number(world_clock(&reading->scene->world));
    }
    const Value *base = reading_base(reading, operand);
    if (operand->member_kind == MEMBER_NONE) {
        return *base;
    }
    if (operand->member_kind == MEMBER_KEY && base->kind == VALUE_OBJECT) {
        return value_number(reading_fact(reading, fact_of_key(base->id, operand->member)));
    }
    if (operand->member_kind == MEMBER_OPINION && base->kind == VALUE_OBJECT) {
        ObjectId judge = reading_object(reading, operand->judge);
        return value_number(reading_opinion(reading, judge, base->id, operand->member));
    }
    Place place;
    if (operand->member_kind == MEMBER_SPOT && reading_place(reading, operand, &place)) {
        return value_point(place.point);
    }
    return (Value){0};
}

double reading_number(const Reading *reading, const Operand *operand, double fallback)
{
    Value value = reading_value(reading, operand);
    return value.kind == VALUE_NUMBER ? value.number : fallback;
}

ZoneId reading_zone(const Reading *reading, const Operand *operand)
{
    const Model *model = reading->scene->model;
    Value value = reading_value(reading, operand);
    if (value.kind == VALUE_OBJECT && model_is_crowd(model, value.id)) {
        return model_crowd(model, value.id)->zone;
    }
    return value.kind == VALUE_ZONE ? value.id : NONE;
}

static bool find_spot(const Model *model, ObjectId object, SymbolId name, Spot *spot)
{
    const Type *type = model_type_of(model, object);
    for (uint32_t i = 0; i < type->spot_count; i++) {
        if (type->spots[i].name == name) {
            *spot = type->spots[i];
            return true;
        }
    }
    static const Vec2 sides[SYMBOL_BUILT_IN_COUNT] = {
        [SYMBOL_FRONT] = {1, 0},
        [SYMBOL_BEHIND] = {-1, 0},
        [SYMBOL_LEFT] = {0, 1},
        [SYMBOL_RIGHT] = {0, -1},
    };
    if (name < SYMBOL_FRONT || name > SYMBOL_RIGHT) {
        return false;
    }
    spot->offset = vec2_scale(sides[name], model->objects[object].radius_m + SPOT_GAP_M);
    spot->facing = vec2_scale(sides[name], -1);
    return true;
}

static bool place_of_spot(const Scene *scene, ObjectId object, SymbolId name, Place *place)
{
    const Dropped *dropped = shows_find_dropped(scene, object, name);
    if (dropped) {
        place->point = dropped->position;
        return true;
    }
    Spot spot;
    if (!find_spot(scene->model, object, name, &spot)) {
        return false;
    }
    Vec2 facing = scene_facing(scene, object);
    place->point = vec2_add(scene_position(scene, object), vec2_rotate(spot.offset, facing));
    place->facing = vec2_rotate(spot.facing, facing);
    place->object = object;
    place->is_spot = true;
    return true;
}

static bool place_of_group(const Scene *scene, Objects group, Place *place)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < group.count; i++) {
        if (group.items[i].kind == VALUE_OBJECT) {
            place->point = vec2_add(place->point, scene_position(scene, group.items[i].id));
            count++;
        }
    }
    place->point = vec2_scale(place->point, 1.0f / (float)max_u32(count, 1));
    return count > 0;
}

bool reading_place(const Reading *reading, const Operand *operand, Place *place)
{
    const Scene *scene = reading->scene;
    const Value *base = reading_base(reading, operand);
    *place = (Place){.object = NONE};
    if (operand->member_kind == MEMBER_SPOT) {
        return base->kind == VALUE_OBJECT && place_of_spot(scene, base->id, operand->member, place);
    }
    switch (operand->kind == OPERAND_ABSENT ? VALUE_NONE : (ValueKind)base->kind) {
    case VALUE_OBJECT:
        place->point = scene_position(scene, base->id);
        place->object = base->id;
        return scene_has(scene, base->id);
    case VALUE_GROUP:
        return place_of_group(scene, reading_objects(reading, base), place);
    case VALUE_ZONE:
        place->point = scene->model->zones[base->id].middle;
        return true;
    case VALUE_POINT:
        place->point = base->point;
        return true;
    default:
        return false;
    }
}
