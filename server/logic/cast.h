// The roles and parameters of one event, while they are being filled. A cast lives on the stack,
// so trying one out changes no state.
#pragma once

#include "logic/reading.h"

typedef struct {
    EventId event;
    const Tree *tree;
    Value slots[LIMIT_SLOTS];                 // an open role is VALUE_NONE
    Value members[LIMIT_SLOTS * LIMIT_GROUP]; // each slot's group has its own stretch
} Cast;

// Every role is open, and every parameter has its default.
void cast_open(Cast *cast, const Model *model, EventId event);
// Bindings to variables stay open. New words are added to `symbols`; with NULL they stay empty.
void cast_from_order(Cast *cast, const Scene *scene, const Order *order, Symbols *symbols);
// The bytes of new words that cast_from_order would add.
size_t cast_new_text_bytes(const Scene *scene, const Order *order);
void cast_put(Cast *cast, uint32_t slot, Value value);
// Gives a group no members yet, which is not the same as leaving it open.
void cast_begin_group(Cast *cast, uint32_t slot);
// One bit for each slot.
uint64_t cast_open_roles(const Cast *cast);

ScopeId cast_store(const Cast *cast, Scene *scene);
// Drops a scope, and stores the cast in its place.
void cast_store_over(const Cast *cast, Scene *scene, ScopeId *scope);
void cast_load(Cast *cast, const Scene *scene, EventId event, ScopeId scope);

// Reads facts as they will be once the cast has been taken from its present events.
Reading cast_reading(const Cast *cast, const Scene *scene);

// Visits the objects of a cast:
//     for (CastWalk walk = cast_walk(tree, reading); cast_next(&walk);)
typedef struct {
    const Tree *tree;
    Reading reading;
    uint32_t next_slot;
    uint32_t next_member;
    const Slot *role;
    ObjectId object;
} CastWalk;

static inline CastWalk cast_walk(const Tree *tree, Reading reading)
{
    return (CastWalk){.tree = tree, .reading = reading};
}

static inline CastWalk cast_walk_of(const Cast *cast, const Scene *scene)
{
    return cast_walk(cast->tree, cast_reading(cast, scene));
}

bool cast_next(CastWalk *walk);
// Skips passive roles.
bool cast_next_controlled(CastWalk *walk);

const Part *cast_parts(CastWalk walk, Arena *arena, uint32_t *count);

// A `?name` can bring someone of the wrong type, or someone who has another role.
bool cast_is_sound(const Cast *cast, const Scene *scene, Text *why);
