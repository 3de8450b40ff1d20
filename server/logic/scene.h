// The world together with its space: everything that a condition can ask about.
#pragma once

#include "space/walkers.h"
#include "world/world.h"

STATE_BEGIN
// What an object's flags show. Absent symbols are NONE.
typedef struct {
    SymbolId posture;
    SymbolId prop;
} Shown;

typedef struct {
    ObjectId owner;
    SymbolId prop;
    Vec2 position;
} Dropped;
STATE_END

// The ids from `first` up to, but not including, `end`.
typedef struct {
    ObjectId first;
    ObjectId end;
} IdSpan;

typedef struct {
    const Model *model;
    IdSpan *span_of_type; // every object of the type is inside it
    World world;
    Walkers *walkers;
    Navigator *navigator;
    IdArray *members;   // of each crowd, ascending
    ARRAY(Shown) shown; // by actor
    ARRAY(Dropped) dropped;
} Scene;

// `scene` starts zeroed, but for whether its trace is on. Places the actors and fills the crowds.
void scene_init(Scene *scene, const Model *model, const Terrain *terrain, uint64_t seed,
                Ledger *ledger);
// Call after ledger_free.
void scene_free(Scene *scene);

// A crowd is at the middle of its zone.
Vec2 scene_position(const Scene *scene, ObjectId object);
Vec2 scene_facing(const Scene *scene, ObjectId object);
// An actor's own walking speed.
float scene_speed(const Scene *scene, ObjectId actor);
// A point of the zone, or with NONE of all the ground; not always a free one.
Vec2 scene_random_point(const Scene *scene, ZoneId zone, Random *random);
