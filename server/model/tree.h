// Compiled behaviour trees. A tree reads its roles, parameters and `each` names from numbered
// slots, so one tree serves every cast.
#pragma once

#include "model/condition.h"
#include "model/verb.h"

typedef uint32_t NodeId;
typedef uint32_t TreeId;

typedef enum {
    // Over any number of children.
    NODE_SEQUENCE, // in order, until one fails
    NODE_CLEANUP,  // in order, past failures: the list of an `after`
    NODE_SELECT,   // in order, until one succeeds
    NODE_SHUFFLE,  // a sequence in random order
    NODE_PICK,     // one child at random
    NODE_PARALLEL, // all at once; fails as soon as one does
    NODE_RACE,     // all at once; ends as the first to end does
    // Over one child.
    NODE_REPEAT,  // arguments[0] times, or for ever if that is absent; fails if the child does
    NODE_TRY,     // succeeds whatever the child does
    NODE_TIMEOUT, // halts the child after arguments[0] seconds, and fails
    NODE_FOR,     // halts the child after arguments[0] seconds, and succeeds
    NODE_WHILE,   // halts the child, and fails, as soon as `condition` is false
    NODE_EACH,    // runs the child for members of arguments[0], a crowd or a group
    // Over a fixed list of children; one that was left out is an empty list.
    NODE_IF,      // [then, else], chosen by `condition`
    NODE_BRACKET, // [before, do, after]; `after` is a NODE_CLEANUP, arguments[0] its deadline
    // Leaves.
    NODE_VERB,
    NODE_USE,   // `subject` uses the affordance `target` of arguments[0], with `named`
    NODE_CALL,  // runs the subtree `target`, with `named`
    NODE_SET,   // `effect` lasts while the event runs
    NODE_CHECK, // succeeds or fails at once, by `condition`
    NODE_UNTIL, // waits for `condition`
} NodeKind;

typedef enum {
    EACH_TOGETHER,
    EACH_IN_TURN, // one member after another
    EACH_NEAREST, // only the member nearest to `subject`, a free one for choice
} EachMode;

typedef struct {
    EachMode mode;
    uint32_t slot;       // receives the member
    TypeId type;         // only members of this type
    AffordanceId offers; // only members with this affordance, unless NONE
    bool admits_late;    // members who arrive or become free later join in
} Each;

typedef struct {
    SymbolId name;
    Operand operand;
} NamedArgument;

// The compiler wraps a leaf in NODE_EACH when its subject, or the owner of its affordance, stands
// for many. At run time both are single objects.
typedef struct {
    NodeKind kind;
    const NodeId *children;
    uint32_t child_count;
    Verb verb;
    Operand subject;
    Operand arguments[VERB_MOST_ARGUMENTS]; // for a verb, in the places of its VerbInfo
    uint32_t target;                        // AffordanceId or TreeId
    const NamedArgument *named;
    uint32_t named_count;
    Condition condition; // on NODE_EACH, a filter on the member
    Effect effect;
    Each each;
    const char *source; // a leaf as its author wrote it, or a node's keyword
    const char *detail; // what follows the keyword, such as a condition or a time; or NULL
} Node;

typedef enum {
    SLOT_OBJECT, // a role
    SLOT_POINT,
    SLOT_NUMBER,
    SLOT_FLAG,
    SLOT_TIME,
    SLOT_TEXT,
    SLOT_ZONE,
} SlotKind;

// A role or a parameter.
typedef struct {
    const char *name;
    SymbolId symbol; // of the name
    SlotKind kind;
    Value fallback; // a parameter's default, or VALUE_NONE
    TypeId type;
    bool is_passive;  // takes no control
    bool is_implicit; // follows from the other roles, so authors leave it out
    bool is_group;    // variable in number
    uint32_t fewest;  // 1 unless it is a group
    uint32_t most;
} Slot;

static inline bool slot_is_controlled(const Slot *slot)
{
    return slot->kind == SLOT_OBJECT && !slot->is_passive;
}

// An affordance's first two slots.
enum {
    SLOT_USER,
    SLOT_OWNER,
};

// The body of an event, affordance or subtree.
typedef struct {
    const char *name;
    // An event's roles by name, then its parameters by name.
    const Slot *slots;
    uint32_t slot_count;
    uint32_t scope_size; // slot_count, and room for the deepest nest of `each`
    Condition pre;
    NodeId root;
} Tree;
