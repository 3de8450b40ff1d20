#include "logic/evaluate.h"

#include "base/ticks.h"
#include "logic/members.h"
#include "logic/sight.h"

#include <string.h>

static bool are_equal(Value a, Value b)
{
    if (a.kind != b.kind) {
        return false;
    }
    if (a.kind == VALUE_POINT) {
        return vec2_equals(a.point, b.point);
    }
    return a.kind == VALUE_NUMBER ? a.number == b.number : a.id == b.id;
}

static bool are_related(const Reading *reading, const Literal *literal)
{
    ObjectId from = reading_object(reading, &literal->operands[0]);
    ObjectId to = reading_object(reading, &literal->operands[1]);
    return from != NONE && to != NONE && reading_fact(reading, (Fact){from, literal->id, to}) != 0;
}

static bool is_of_type(const Reading *reading, const Literal *literal)
{
    ObjectId object = reading_object(reading, &literal->operands[0]);
    return object != NONE && model_object_is(reading->scene->model, object, literal->id);
}

static bool are_near(const Reading *reading, const Operand *operands)
{
    Place a;
    Place b;
    return reading_place(reading, &operands[0], &a) && reading_place(reading, &operands[1], &b) &&
           vec2_distance(a.point, b.point) <=
               reading_number(reading, &operands[2], EVALUATE_NEAR_M);
}

static bool is_inside(const Reading *reading, const Operand *operands)
{
    const Scene *scene = reading->scene;
    ObjectId object = reading_object(reading, &operands[0]);
    ObjectId crowd = reading_object(reading, &operands[1]);
    if (object != NONE && crowd != NONE && model_is_crowd(scene->model, crowd)) {
        return array_has_id(members_of(scene, crowd), object);
    }
    ZoneId zone = reading_zone(reading, &operands[1]);
    Place place;
    return zone != NONE && reading_place(reading, &operands[0], &place) &&
           polygon_contains(&scene->model->zones[zone].polygon, place.point);
}

static bool sees(const Reading *reading, const Operand *operands)
{
    const Scene *scene = reading->scene;
    ObjectId viewer = reading_object(reading, &operands[0]);
    Place seen;
    if (viewer == NONE || !reading_place(reading, &operands[1], &seen)) {
        return false;
    }
    Eye eye = sight_eye(scene, viewer);
    return sight_reaches(scene, &eye, seen.point);
}

static bool remembers(const Reading *reading, const Literal *literal)
{
    const World *world = &reading->scene->world;
    const Acquaintance *acquaintance =
        recall_acquaintance(&world->recall, reading_object(reading, &literal->operands[0]),
                            reading_object(reading, &literal->operands[1]));
    if (literal->id == NONE) {
        return acquaintance;
    }
    const Impression *deed =
        recall_impression(&world->recall, acquaintance, IMPRESSION_DEED, literal->id);
    return deed && ticks_to_seconds(world->tick - deed->tick) <=
                       reading_number(reading, &literal->operands[2], INFINITY);
}

static bool targets(const Scene *scene, const Doing *doing, ObjectId target)
{
    Reading cast = reading_of_scope(scene, doing->scope);
    return reading_has_object(&cast, model_event_tree(scene->model, doing->event)->slot_count,
                              target);
}

static bool aims_incident(const Scene *scene, ObjectId doer, ObjectId target)
{
    ARRAY_EACH (const Incident, incident, &scene->incidents) {
        if (incident->doer == doer && incident->target == target) {
            return target != NONE;
        }
    }
    return false;
}

// The atoms about what an object is up to.
static bool has_status(const Reading *reading, const Literal *literal)
{
    const Scene *scene = reading->scene;
    ObjectId object = reading_object(reading, &literal->operands[0]);
    if (object == NONE) {
        return false;
    }
    const Hold *hold = &scene->world.holds.items[object];
    const Doing *doing = hold->run == NONE ? NULL : &scene->world.doings.items[hold->run];
    ObjectId second = reading_object(reading, &literal->operands[1]);
    Footing footing = scene_footing(scene, object);
    switch (literal->kind) {
    case ATOM_DOING:
        return doing && doing->event == literal->id;
    case ATOM_TARGETS:
        return second != object &&
               ((doing && targets(scene, doing, second)) || aims_incident(scene, object, second));
    case ATOM_CARRIES:
        return second != NONE && model_is_actor(scene->model, object) &&
               scene->shown.items[object].carried == second;
    case ATOM_IDLE:
        return (!doing || hold->rank <= LEVEL_CROWD) && world_player(&scene->world, object) == NONE;
    case ATOM_LOOSE:
        return model_is_loose(scene->model, object) && footing != FOOTING_ABSENT;
    case ATOM_POSSESSED:
        return world_player(&scene->world, object) != NONE;
    default:
        return footing == FOOTING_LIFTED || footing == FOOTING_CARRIED;
    }
}

static bool comparison_holds(const Reading *reading, const Literal *literal)
{
    const Operand *operands = literal->operands;
    switch (literal->kind) {
    case ATOM_FLAG:
        return reading_number(reading, &operands[0], 0) != 0;
    case ATOM_EQUAL:
        return are_equal(reading_value(reading, &operands[0]),
                         reading_value(reading, &operands[1]));
    case ATOM_LESS:
        return reading_number(reading, &operands[0], 0) < reading_number(reading, &operands[1], 0);
    case ATOM_LESS_OR_EQUAL:
        return reading_number(reading, &operands[0], 0) <= reading_number(reading, &operands[1], 0);
    case ATOM_GREATER:
        return reading_number(reading, &operands[0], 0) > reading_number(reading, &operands[1], 0);
    default:
        assert(literal->kind == ATOM_GREATER_OR_EQUAL);
        return reading_number(reading, &operands[0], 0) >= reading_number(reading, &operands[1], 0);
    }
}

static bool atom_holds(const Reading *reading, const Literal *literal)
{
    const Operand *operands = literal->operands;
    switch (literal->kind) {
    case ATOM_FLAG:
    case ATOM_EQUAL:
    case ATOM_LESS:
    case ATOM_LESS_OR_EQUAL:
    case ATOM_GREATER:
    case ATOM_GREATER_OR_EQUAL:
        return comparison_holds(reading, literal);
    case ATOM_RELATION:
        return are_related(reading, literal);
    case ATOM_IS:
        return is_of_type(reading, literal);
    case ATOM_NEAR:
        return are_near(reading, operands);
    case ATOM_INSIDE:
        return is_inside(reading, operands);
    case ATOM_SEES:
        return sees(reading, operands);
    case ATOM_REMEMBERS:
        return remembers(reading, literal);
    default:
        return has_status(reading, literal);
    }
}

bool evaluate_literal(const Reading *reading, const Literal *literal)
{
    return atom_holds(reading, literal) != literal->negated;
}

bool evaluate_bound(const Literal *literal, double value)
{
    Literal plain = *literal;
    plain.operands[0] = (Operand){OPERAND_CONSTANT, .value = value_number(value)};
    return comparison_holds(&(Reading){0}, &plain) != plain.negated;
}

static bool holds_for_each_member(const Reading *reading, const Clause *clause, uint32_t group_slot)
{
    uint32_t slot_count =
        LIMIT_SLOTS - (uint32_t)__builtin_clzll(clause->slots_read | reading->slots_taken);
    Value slots[LIMIT_SLOTS];
    memcpy(slots, reading->slots, slot_count * sizeof *slots);
    Reading narrowed = *reading;
    narrowed.slots = slots;

    Objects group = reading_objects(reading, &reading->slots[group_slot]);
    for (uint32_t i = 0; i < group.count; i++) {
        slots[group_slot] = group.items[i];
        if (group.items[i].kind == VALUE_OBJECT && !evaluate_clause(&narrowed, clause)) {
            return false;
        }
    }
    return true;
}

bool evaluate_clause(const Reading *reading, const Clause *clause)
{
    if (reading->supposition && trust_covers(reading->supposition->trust, clause)) {
        return true;
    }
    for (uint64_t left = clause->slots_read; left; left &= left - 1) {
        uint32_t slot = (uint32_t)__builtin_ctzll(left);
        if (reading->slots[slot].kind == VALUE_GROUP) {
            return holds_for_each_member(reading, clause, slot);
        }
    }
    for (uint32_t i = 0; i < clause->literal_count; i++) {
        if (evaluate_literal(reading, &clause->literals[i])) {
            return true;
        }
    }
    return false;
}

const Clause *evaluate_first_false(const Reading *reading, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        if (!evaluate_clause(reading, &condition->clauses[i])) {
            return &condition->clauses[i];
        }
    }
    return NULL;
}
