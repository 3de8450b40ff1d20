// A compiled world. It never changes, so any number of simulations and threads can share it.
// Ids follow the order of names, never the order of keys in the file.
#pragma once

#include "base/arena.h"
#include "base/names.h"
#include "base/sparse.h"
#include "model/arc.h"
#include "model/bounds.h"
#include "model/camera.h"
#include "model/ground.h"
#include "model/rule.h"

enum {
    TYPE_ANY,
    TYPE_ACTOR,
    TYPE_CROWD,
    TYPE_BUILT_IN_COUNT,
};

// Every model's symbols start with these.
enum {
    SYMBOL_IDLE,
    SYMBOL_WALK,
    SYMBOL_RUN,
    SYMBOL_BACK_AWAY,
    SYMBOL_DANGLE,
    // Spots that every object has, unless its type puts them elsewhere.
    SYMBOL_FRONT,
    SYMBOL_BEHIND,
    SYMBOL_LEFT,
    SYMBOL_RIGHT,
    SYMBOL_BUILT_IN_COUNT,
};

extern const char *const model_built_in_symbols[SYMBOL_BUILT_IN_COUNT];

// Drawn for each object from the seed, unless both ends are the same.
typedef struct {
    double low;
    double high;
} Spread;

typedef struct {
    KeyId key;
    bool is_flag;
    Spread start;
} Field;

// A place to stand, in the object's own frame: x ahead of it, y to its left.
typedef struct {
    SymbolId name;
    Vec2 offset;
    Vec2 facing;
} Spot;

typedef enum {
    SHOW_POSTURE, // the actor keeps a clip, stays where it is and cannot walk
    SHOW_HOLDS,   // the actor carries a prop
    SHOW_DROPS,   // a prop lies where the object was when the flag became true
} ShowKind;

// What is seen while a flag is true.
typedef struct {
    KeyId key;
    ShowKind kind;
    SymbolId symbol;
} Show;

// Inheritance is already flattened: each list has what the type's ancestors give it.
typedef struct {
    const TypeId *ancestors; // ascending; includes TYPE_ANY and the type itself
    uint32_t ancestor_count;
    const Field *fields;
    uint32_t field_count;
    Sparse field_of_key;       // by KeyId: a number in `fields`, or NONE
    Sparse tree_of_affordance; // by AffordanceId, or NONE
    const Spot *spots;
    uint32_t spot_count;
    const Show *shows;
    uint32_t show_count;
    const char *look; // JSON for viewers, or NULL
} Type;

typedef struct {
    float range_m;
    float half_angle_cosine;
} Sight;

typedef struct {
    TypeId type;
    // Only an actor can be unplaced. It starts at a seeded point of `zone`, or of all the ground.
    bool is_placed;
    bool has_rules;
    bool is_in_palette; // absent until a player adds or spawns it
    Vec2 at;
    ZoneId zone;
    Spread heading;
    Spread speed_mps;
    // An actor's body; for a thing, how far it reaches from `at` in its narrowest direction.
    float radius_m;
    Sight sight;
    SymbolId prop; // what a loose thing, one with no footprint, is in someone's hand; else NONE
    uint32_t motive_count;
    const MotiveId *motives; // the strongest first
    // The first of these that can start is an actor's routine. It takes the first role that fits.
    const EventId *routines;
    uint32_t routine_count;
    const Field *overrides; // start values that differ from the type's
    uint32_t override_count;
    const char *title; // or NULL
    const char *look;  // JSON laid over the type's, or NULL
} Object;

typedef struct {
    Polygon polygon;
    Vec2 middle;
    const char *look;
    Modifiers context; // scales the changes of deeds done here
} Zone;

typedef struct {
    RelationId relation;
    ObjectId from;
    ObjectId to;
} Link;

typedef ARRAY(Link) Links;

// For qsort and bsearch.
int link_compare(const void *a, const void *b);

typedef struct {
    TreeId tree;
    const Effect *post;
    uint32_t post_count;
    CategoryId category;
    double cost;
    bool is_withheld;  // from the planner
    const char *about; // or NULL
    const char *menu;  // what a player's menu calls it, or NULL
    const Seen *seen;  // or NULL
} Event;

typedef struct {
    EventId event; // or NONE, if an authored one has its name
    bool is_reflexive;
} Use;

// Things that players can add to the world.
typedef struct {
    ObjectId first;
    uint32_t count;
} Supply;

// A category that some mix of a crowd asks for. Its events have no `post`, no role for a crowd
// and no parameter without a default.
typedef struct {
    CategoryId category;
    const EventId *events;
    uint32_t event_count;
} Activity;

typedef struct {
    const char *name;     // NULL for the crowd's usual mix
    Condition when;       // slot 0 is the crowd, named `self`
    const double *shares; // one per activity; they add up to 1, or all are 0
} Mix;

typedef struct {
    ZoneId zone;
    bool is_dynamic;
    uint32_t every_ticks; // at least 1
    // While no category is further than this from its share, the next event is drawn by chance.
    double threshold;
    const Activity *activities;
    uint32_t activity_count;
    // The first whose condition holds is in force. The last is the usual one, and has none.
    const Mix *mixes;
    uint32_t mix_count;
} Crowd;

typedef struct {
    Arena arena;
    const char *title; // or NULL
    const char *about; // or NULL
    uint64_t seed;
    double clock_start_s; // since midnight
    double clock_rate;    // clock seconds for each simulated second
    Ground ground;

    // Actors come first, then things, then crowds.
    Names object_names;
    const Object *objects;
    uint32_t actor_count;
    ObjectId first_crowd;
    const Crowd *crowds; // by ObjectId - first_crowd

    Names type_names;
    const Type *types;
    Names zone_names;
    const Zone *zones;
    const ZoneId *context_zones;
    uint32_t context_zone_count;
    // After the authored events come those that only use an affordance, such as `chair.Sit`.
    Names event_names;
    const Event *events;
    uint32_t authored_event_count;
    const Use *uses; // by the TreeId of an affordance
    Names arc_names;
    const Arc *arcs;
    Names camera_names;
    const Camera *cameras;
    const Shot *shots; // by name
    uint32_t shot_count;

    const Rule *rules; // the reactions, then the episodes
    uint32_t rule_count;
    Names motive_names;
    const Feeling *feelings;
    uint32_t feeling_count;
    Names supply_names;
    const Supply *supplies;
    Names condition_names;
    const Tree *conditions; // only their slots and `pre`
    float longest_sight_m;

    Names key_names;
    Names relation_names;
    Names affordance_names;
    Names category_names;
    Names symbols;

    const Link *links;
    uint32_t link_count;
    const Tree *trees;
    uint32_t tree_count;
    TreeId first_subtree; // those of the `trees` section follow each other
    const Node *nodes;
    uint32_t node_count;
} Model;

// Frees the model itself, its arena and its tables of names.
void model_free(Model *model);

bool model_type_is(const Model *model, TypeId type, TypeId ancestor);

// What a key starts as, for an object that has it.
Spread model_start_of(const Model *model, ObjectId object, KeyId key);

static inline uint32_t model_object_count(const Model *model)
{
    return names_count(&model->object_names);
}

static inline uint32_t model_crowd_count(const Model *model)
{
    return model_object_count(model) - model->first_crowd;
}

// The events that only use an affordance. Their trees are the last.
static inline uint32_t model_use_count(const Model *model)
{
    return names_count(&model->event_names) - model->authored_event_count;
}

static inline const char *model_object_name(const Model *model, ObjectId object)
{
    return names_get(&model->object_names, object);
}

static inline const Type *model_type_of(const Model *model, ObjectId object)
{
    return &model->types[model->objects[object].type];
}

// NULL unless the object has the key. Accepts NONE for the key.
static inline const Field *model_field(const Model *model, ObjectId object, KeyId key)
{
    const Type *type = model_type_of(model, object);
    uint32_t field = key == NONE ? NONE : sparse_get(type->field_of_key, key);
    return field == NONE ? NULL : &type->fields[field];
}

static inline bool model_object_is(const Model *model, ObjectId object, TypeId type)
{
    return model_type_is(model, model->objects[object].type, type);
}

static inline bool model_is_actor(const Model *model, ObjectId object)
{
    return object < model->actor_count;
}

static inline bool model_is_crowd(const Model *model, ObjectId object)
{
    return object >= model->first_crowd;
}

static inline bool model_has_rule(const Model *model, ObjectId object, RuleId id)
{
    const Rule *rule = &model->rules[id];
    return rule->object == NONE ? model_object_is(model, object, rule->type)
                                : rule->object == object;
}

static inline bool model_is_loose(const Model *model, ObjectId object)
{
    return model->objects[object].prop != NONE;
}

static inline const Crowd *model_crowd(const Model *model, ObjectId crowd)
{
    assert(model_is_crowd(model, crowd));
    return &model->crowds[crowd - model->first_crowd];
}

// One bit for each slot that an event's postconditions mention.
static inline uint64_t event_changed_slots(const Event *event)
{
    uint64_t slots = 0;
    for (uint32_t i = 0; i < event->post_count; i++) {
        slots |= operand_slots(&event->post[i].subject) | operand_slots(&event->post[i].other);
    }
    return slots;
}

static inline const Tree *model_event_tree(const Model *model, EventId event)
{
    return &model->trees[model->events[event].tree];
}
