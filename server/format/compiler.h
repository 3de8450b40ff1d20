// What the stages of compiling share. A request is compiled by the same stages against a finished
// model, so whatever a request can reach reads only `model`.
//
// After a fault, compiling goes on. Whatever could not be understood gets the type NONE, which
// passes every later check, so that each mistake is reported once.
#pragma once

#include "format/json/field.h"

// What a world's totals are limited in.
typedef enum {
    BUDGET_OBJECTS,
    BUDGET_OBSTACLES,
    BUDGET_POINTS,
    BUDGET_NODES,
    BUDGET_LITERALS,
    BUDGET_TRAITS,
    BUDGET_SHARES,
    BUDGET_COPIED,
    BUDGET_RULES,
    BUDGET_RULE_PAIRS,
    BUDGET_COUNT,
} WorldBudget;

// What a type gives its objects, and an object may change.
typedef struct {
    Spread speed_mps; // here and below, NAN until it is given
    float radius_m;
    Vec2 footprint_m; // depth and width
    float height_m;
    const EventId *routines; // NULL until it is given
    uint32_t routine_count;
    float sight_m;
    float sight_degrees;
    const MotiveId *motives; // NULL until it is given
    uint32_t motive_count;
} BodyDraft;

typedef struct {
    // A built-in type may have two entries: the library's, and the world's over it.
    Item *under;
    Item *over;
    IdArray lineage; // its ancestors, each before its heirs, and then the type itself
    BodyDraft body;  // with what it inherits
    bool is_broken;  // its ancestry is in doubt
} TypeDraft;

typedef enum {
    TREE_AFFORDANCE,
    TREE_EVENT,
    TREE_SUBTREE,
} TreeKind;

typedef struct {
    TreeKind kind;
    Item *item;
    TypeId owner; // of an affordance: the type that declares it
    bool is_reflexive;
    bool is_broken; // some of its slots were lost
} TreeDraft;

typedef struct {
    const Item *item;
    bool is_open; // it is being compiled
    bool is_done;
} ConditionDraft;

// A use of something that may be declared later, kept to be checked then.
typedef struct {
    const Item *item;
    uint32_t at;
    uint32_t id;   // of what is used
    uint32_t user; // the type whose routine it is, or the tree that calls it
} Mention;

typedef ARRAY(Mention) Mentions;

// Entries that were left out of the library, by "kind/name".
typedef struct {
    Names names;
    ARRAY(const char *) reasons;
} Omissions;

typedef struct {
    const Model *model;
    Model *draft; // the same model while it is being built; NULL for a request
    Arena *arena; // for results
    Arena scratch;
    Omissions omissions; // borrowed
    const Item *library;
    const Item *world;

    Items zone_items;
    Zone *zones;      // the model's
    Object *objects;  // the model's
    Supply *supplies; // the model's
    ARRAY(ConditionDraft) condition_drafts;
    Tree *conditions; // the model's
    uint32_t condition_depth;
    ARRAY(TypeDraft) types;
    bool has_broken_type;
    ARRAY(TreeDraft) tree_drafts;
    Tree *trees; // the model's, by the same numbers as their drafts
    Names subtree_names;
    ARRAY(Node) nodes;
    const Item *obstacle_section; // NULL if the ground is faulty
    ARRAY(Obstacle) obstacles;
    ARRAY(Item) copies;        // of blocks, by layouts
    ARRAY(Item *) crowd_items; // in the order of the model's crowds
    Names declared_relations;
    Names lost_families; // objects with a faulty `count`
    Mentions relation_reads;
    Mentions routines;
    Mentions calls;

    uint64_t spent[BUDGET_COUNT];
} Compiler;

// Frees all but the model and the results.
void compiler_free(Compiler *compiler);

// The entries of a section of the world, and those of the library that they do not replace.
Items compiler_entries(Compiler *compiler, const char *section);
// Adds to the entries of a section those that layouts make, but for any that `own` replaces.
Items compiler_add_copies(Compiler *compiler, const char *section, const Item *own, Items entries);
// False once the total is over its limit; the first time, with a fault at the item. What the
// library uses is not counted.
bool compiler_spend(Compiler *compiler, WorldBudget budget, uint64_t amount, const Item *item);
// Adds a name to one of the draft's tables.
uint32_t compiler_add_name(Compiler *compiler, Names *table, const char *name);
// The same, but NONE with a fault if the table would hold more than `limit` of `what`.
uint32_t compiler_declare(Compiler *compiler, Names *table, const Item *entry, uint32_t limit,
                          const char *what);
// A finished model takes no new symbols: there, an unknown one is NONE.
SymbolId compiler_symbol(Compiler *compiler, const char *name);

// Whether the name might have been made by a `count` that is faulty.
bool compiler_is_of_lost_family(Compiler *compiler, const char *name);
// Reports an unknown name; if the library would have had it, says why it does not.
void compiler_unknown(Compiler *compiler, const Item *item, uint32_t at, const char *what,
                      const char *name, const Hint *hint);
// The number of the name in the table, or NONE with a fault. Notes the reference, unless the name
// is only part of a string.
uint32_t compiler_find(Compiler *compiler, const Item *item, uint32_t at, const char *what,
                       const char *name, const Names *table);
// The same for an item that holds a name. An absent one is NONE without a fault.
uint32_t compiler_look_up(Compiler *compiler, const Item *item, const char *what,
                          const Names *table);
// For a finished model: the same for an actor, and for an actor or a thing.
ObjectId compiler_look_up_actor(Compiler *compiler, const Item *item);
ObjectId compiler_look_up_body(Compiler *compiler, const Item *item);
// As compiler_find, but a broken type is NONE too.
TypeId compiler_find_type(Compiler *compiler, const Item *item, uint32_t at, const char *name);
// Whether some type is both. True if either is NONE.
bool compiler_could_be(const Compiler *compiler, TypeId type, TypeId other);

static inline const char *compiler_type_name(const Compiler *compiler, TypeId type)
{
    return names_get(&compiler->model->type_names, type);
}

// False for NONE.
static inline bool compiler_type_is(const Compiler *compiler, TypeId type, TypeId ancestor)
{
    return type != NONE && model_type_is(compiler->model, type, ancestor);
}

// Copies a growable array's items into the results.
#define COMPILER_KEEP(compiler, array) ARENA_COPY_ITEMS((compiler)->arena, &(array))
