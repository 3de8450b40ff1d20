// Reading operands against a cast: as values, as numbers or as places.
#pragma once

#include "logic/scene.h"
#include "logic/supposition.h"

// Holds pointers into scopes, so it lasts only until the next scope is made.
typedef struct {
    const Scene *scene;
    const Value *slots;
    const Value *members; // what the `id` of a group counts from
    // The slots whose objects are about to be taken from their events. Facts are read as they
    // will be by then, without the leases that this ends.
    uint64_t slots_taken;
    const Supposition *supposition; // or NULL, for the present
} Reading;

typedef struct {
    Vec2 point;
    Vec2 facing;     // zero unless the place is a spot
    ObjectId object; // that it is, or is a spot of; else NONE
    bool is_spot;
} Place;

// A run of values that are objects, or VALUE_NONE where a member has been let go.
typedef struct {
    const Value *items;
    uint32_t count;
} Objects;

static inline Reading reading_of_scope(const Scene *scene, ScopeId scope)
{
    const Scopes *scopes = &scene->world.scopes;
    return (Reading){scene, scope_slots(scopes, scope), scopes->values.items, 0};
}

// The members of a group, or one object by itself; nothing for any other value.
static inline Objects reading_objects(const Reading *reading, const Value *value)
{
    if (value->kind == VALUE_GROUP) {
        return (Objects){reading->members + value->id, (uint32_t)value->count};
    }
    return (Objects){value, value->kind == VALUE_OBJECT};
}

// Whether any of the first `slot_count` slots holds the object.
bool reading_has_object(const Reading *reading, uint32_t slot_count, ObjectId object);

// The slot or constant that an operand starts from, before any `.member`.
static inline const Value *reading_base(const Reading *reading, const Operand *operand)
{
    return operand->kind == OPERAND_SLOT ? &reading->slots[operand->slot] : &operand->value;
}

// Returns NONE unless the operand stands for one object.
ObjectId reading_object(const Reading *reading, const Operand *operand);
// A range reads as its low end, and an absent operand as VALUE_NONE.
Value reading_value(const Reading *reading, const Operand *operand);
double reading_number(const Reading *reading, const Operand *operand, double fallback);
// Returns NONE unless the operand is a zone or a crowd.
ZoneId reading_zone(const Reading *reading, const Operand *operand);
// Returns false if there is no such place now: an empty group, an absent thing, or a prop that was
// not dropped.
bool reading_place(const Reading *reading, const Operand *operand, Place *place);
double reading_fact(const Reading *reading, Fact fact);
// From 0 to 1; or NAN, which no comparison holds for, if the other lacks the trait. `judge` may be
// NONE.
double reading_opinion(const Reading *reading, ObjectId judge, ObjectId other, KeyId key);
