// What the readers of one tree's nodes share.
#pragma once

#include "format/phrase/term.h"
#include "format/tree/slots.h"

typedef struct {
    Compiler *compiler;
    TreeId tree;
    Scope scope;
    uint32_t depth;
} Builder;

// The `before`, `do` and `after` of an event, affordance or subtree.
NodeId node_read_root(Builder *builder, const Item *record);
// Copies the children. Returns NONE once the world has too many nodes.
NodeId node_add(Builder *builder, const Item *item, Node node, const NodeId *children,
                uint32_t child_count);
// The slot for the member of an `each`, past the scope and `hidden_count` others that have no
// name. NONE, with a fault, if there is no room.
uint32_t node_reserve_slot(Builder *builder, const Item *item, uint32_t hidden_count);

// A leaf, and the `each` nodes that it needs around it: one for its subject, one for an owner.
typedef struct {
    Builder *builder;
    Phrase phrase;
    Term subject; // broken, and without a name, if the leaf has none
    Node node;
    Node wraps[2];
    uint32_t wrap_count;
} Leaf;

NodeId leaf_read(Builder *builder, const Item *item);
// Fails unless the leaf has a subject.
void leaf_need_subject(Leaf *leaf, const Token *verb);
// Whether the term is a crowd or a group.
bool leaf_is_many(const Leaf *leaf, const Term *term);
// What is known of one of many: a group's are of its own type, and a crowd's of `crowd_type`.
Term leaf_member_of(const Term *many, TypeId crowd_type);
// Runs the leaf for each of many, and returns the term for the one whose turn it is.
Term leaf_wrap(Leaf *leaf, const Term *many, Each each);

// Whether the rest of the phrase suits an affordance of this name.
bool use_fits(const Leaf *leaf, const Token *verb);
// The rest of a leaf whose verb is an affordance.
void use_read(Leaf *leaf, const Token *verb);

// The rest of a leaf: the arguments of an affordance, after its owner.
void arguments_read_phrase(Leaf *leaf, TreeId affordance);
// `{"tree": ..., "with": ...}`.
Node arguments_read_call(Builder *builder, const Item *item);
