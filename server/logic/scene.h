// The world together with its space: everything that a condition can ask about.
#pragma once

#include "space/walking/walkers.h"
#include "world/world.h"

typedef enum {
    FOOTING_GROUND,
    FOOTING_STRANDED, // dropped on a low obstacle
    FOOTING_LIFTED,   // by a player's hand
    FOOTING_CARRIED,  // by an actor
    FOOTING_ABSENT,
    FOOTING_OFF_STAGE, // an actor whose event has taken it out of the world for a while
} Footing;

STATE_BEGIN
// What an actor's flags show, and what they carry. Absent ids are NONE.
typedef struct {
    SymbolId posture;
    SymbolId prop;
    ObjectId carried;
} Shown;

typedef struct {
    Vec2 position; // unless it is carried
    ObjectId carrier;
    SymbolId posture; // or NONE
    uint32_t added_tick;
} Thing;

// A run of an event that can be perceived. It may outlast the run by a tick.
typedef struct {
    uint64_t serial;
    RunId run;
    EventId event;
    ScopeId scope;      // its own copy of the cast
    uint32_t scan_tick; // when witnesses were last looked for; 0 if it has not shown since
    uint32_t first_witness;
    uint32_t witness_count;
} Deed;

// A gesture that has yet to be noticed.
typedef struct {
    uint32_t gesture; // Gesture
    ObjectId object;  // NONE for a line
    uint32_t first_point;
    uint32_t point_count;
} Sign;

// A deed that is perceived in one tick, though its event does not run.
typedef struct {
    uint64_t serial;
    EventId event;
    ObjectId doer;   // or NONE
    ObjectId target; // or NONE
    float heard_m;
    Vec2 point;
} Incident;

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
    ARRAY(uint8_t) footings; // by object
    ARRAY(Thing) things;
    IdArray loose_things;
    uint32_t things_version; // grows whenever a thing is moved, or changes its posture
    ARRAY(Deed) deeds;
    IdArray witnesses; // for each deed a stretch, ascending
    ARRAY(Sign) signs;
    ARRAY(Vec2) sign_points;
    ARRAY(Incident) incidents; // until minds have answered them
} Scene;

// `scene` starts zeroed, but for whether its trace is on. Places the actors and fills the crowds.
void scene_init(Scene *scene, const Model *model, const Terrain *terrain, uint64_t seed,
                Ledger *ledger);
// Call after ledger_free.
void scene_free(Scene *scene);

// Before an edit: the hands that are gone, and the things that are gone or moved, part company.
void scene_make_way(Scene *scene, const Mapping *mapping);
void scene_carry_over(Scene *next, Scene *old, const Mapping *mapping);
// Traces a warning that an actor had no room, unless the two points are near.
void scene_warn_if_moved(Scene *scene, ObjectId actor, Vec2 wanted, Vec2 at);

static inline Footing scene_footing(const Scene *scene, ObjectId object)
{
    return scene->footings.items[object];
}

static inline bool scene_has(const Scene *scene, ObjectId object)
{
    return scene_footing(scene, object) < FOOTING_ABSENT;
}

// Nobody can cast one that is absent. One that is off stage comes back for whoever names it.
static inline bool scene_lacks(const Scene *scene, ObjectId object)
{
    return scene_footing(scene, object) == FOOTING_ABSENT;
}

static inline Vec2 scene_clamp(const Scene *scene, Vec2 point)
{
    return ground_clamp(&scene->model->ground, point);
}

static inline Thing *scene_thing(const Scene *scene, ObjectId thing)
{
    return &scene->things.items[thing - scene->model->actor_count];
}

// A crowd is at the middle of its zone.
Vec2 scene_position(const Scene *scene, ObjectId object);
Vec2 scene_facing(const Scene *scene, ObjectId object);
// An actor's own walking speed.
float scene_speed(const Scene *scene, ObjectId actor);
// A point of the zone, or with NONE of all the ground; not always a free one.
Vec2 scene_random_point(const Scene *scene, ZoneId zone, Random *random);
