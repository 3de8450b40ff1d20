// What an edit has made of a model: the new id of everything that is still there, and what has
// changed. It reads only the two models, so any thread can work it out.
#pragma once

#include "base/memory.h"
#include "model/model.h"

typedef enum {
    NAME_OBJECT, // also a crowd, or a family with its members
    NAME_TYPE,
    NAME_KEY,
    NAME_RELATION,
    NAME_AFFORDANCE,
    NAME_EVENT,
    NAME_ZONE,
    NAME_ARC,
    NAME_SUBTREE, // its ids count from the first subtree
    // These two are only renamed: their ids are those of NAME_RULE.
    NAME_REACTION,
    NAME_EPISODE,
    // The rest are never renamed.
    NAME_RULE,
    NAME_CATEGORY,
    NAME_SYMBOL,
    // A tree and its nodes have new ids only if the whole tree is as it was.
    NAME_TREE,
    NAME_NODE,
    NAME_KIND_COUNT,
} NameKind;

typedef struct {
    NameKind kind;
    const char *from;
    const char *to;
} Renaming;

typedef struct {
    bool is_gone;  // or has become another sort of object: actor, thing or crowd
    bool is_moved; // it starts again from its place in the file; a crowd's zone has another shape
    bool is_turned;
    bool is_resized;
    bool is_retyped; // it has other ancestors, keys or shows
    bool has_new_routine;
} ObjectChange;

// Objects that follow each other in both models.
typedef struct {
    ObjectId from;
    ObjectId to;
    uint32_t count;
} Shift;

// A start value or a link that was edited, in new ids.
typedef struct {
    ObjectId subject;
    uint32_t id;    // KeyId or RelationId
    ObjectId other; // NONE for a key
    bool is_linked;
} Restatement;

// The tables are by old id, except where they say otherwise.
typedef struct {
    const Model *old;
    const Model *next;
    IdArray ids[NAME_KIND_COUNT];
    IdArray origins; // by new ObjectId: the old one, or NONE
    ARRAY(Shift) shifts;
    ARRAY(ObjectChange) changes;
    IdArray changed;   // the objects with any change
    IdArray newcomers; // new ids
    ARRAY(Restatement) restatements;
    ARRAY(bool) is_node_upset; // its tree has changed, or it names an object that has moved
    ARRAY(bool) keeps_course;  // by rule: a place in its tree means what it did
    ARRAY(bool) is_arc_edited;
    GroundChange ground_change;
    bool keeps_ids;       // every id means what it did
    bool keeps_objects;   // they have the same ids and the same keys, and none is new
    bool keeps_trees;     // no node is upset, and each object offers the affordances that it did
    bool keeps_rule_sets; // every rule has its id and its conditions
    bool is_eventful;     // more than names and figures has changed, so what failed may succeed
} Mapping;

// Renamings apply one after another. Both models must outlive the mapping's use.
Mapping *mapping_create(const Model *old, const Model *next, const Renaming *renamings,
                        size_t renaming_count);
void mapping_free(Mapping *mapping);

// Returns NONE for what is gone, and for any id that the old model does not have.
static inline uint32_t mapping_id(const Mapping *mapping, NameKind kind, uint32_t id)
{
    return id < mapping->ids[kind].count ? mapping->ids[kind].items[id] : NONE;
}

static inline ObjectId mapping_object(const Mapping *mapping, ObjectId object)
{
    return mapping_id(mapping, NAME_OBJECT, object);
}

static inline void mapping_update(const Mapping *mapping, NameKind kind, uint32_t *id)
{
    *id = mapping_id(mapping, kind, *id);
}

// NONE is not lost.
static inline bool mapping_loses(const Mapping *mapping, NameKind kind, uint32_t id)
{
    return id != NONE && mapping_id(mapping, kind, id) == NONE;
}

// Whether the events that involve an object cannot go on.
static inline bool mapping_upsets(const Mapping *mapping, ObjectId object)
{
    const ObjectChange *change = &mapping->changes.items[object];
    return change->is_gone || (change->is_moved && !model_is_crowd(mapping->old, object));
}

// Whether a value is an object or a zone that is gone.
bool mapping_loses_value(const Mapping *mapping, Value value);
// Whether an event is still there, with the same roles and the same tree.
bool mapping_keeps_event(const Mapping *mapping, EventId event);

// What the `id` of a literal is, or NAME_KIND_COUNT if it has none.
static inline NameKind mapping_kind_of_atom(AtomKind atom)
{
    switch (atom) {
    case ATOM_RELATION:
        return NAME_RELATION;
    case ATOM_IS:
        return NAME_TYPE;
    case ATOM_REMEMBERS:
    case ATOM_DOING:
        return NAME_EVENT;
    default:
        return NAME_KIND_COUNT;
    }
}

// What the `member` of an operand is, if it has one.
static inline NameKind mapping_kind_of_member(const Operand *operand)
{
    return operand->member_kind == MEMBER_SPOT ? NAME_SYMBOL : NAME_KEY;
}

// Gives `next` the rows of the objects that stay. Both arrays are by object, or both by actor.
#define MAPPING_MOVE_ROWS(mapping, next, old)                                                     \
    ((mapping)->keeps_objects && (next)->count == (old)->count                                    \
         ? MEMORY_SWAP((next), (old))                                                             \
         : mapping_copy_rows((mapping), (next)->items, (next)->count, (old)->items, (old)->count, \
                             sizeof *(next)->items))
void mapping_copy_rows(const Mapping *mapping, void *next, uint32_t next_count, const void *old,
                       uint32_t old_count, size_t row_size);
// The same for an array that reaches only as far as it is used. `next` starts empty.
void mapping_copy_sparse(const Mapping *mapping, IdArray *next, const IdArray *old);
// Replaces a list of objects with those of another that stay.
void mapping_copy_list(const Mapping *mapping, IdArray *next, const IdArray *old);
