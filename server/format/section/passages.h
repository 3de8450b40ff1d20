// The tree of an episode, and the events that it and a reaction call for.
#pragma once

#include "format/phrase/phrase.h"

typedef struct {
    Compiler *compiler;
    const Scope *scope;
    ARRAY(Passage) passages;
    uint64_t slots_read;
    uint64_t slots_taken;
    IdArray named;
    TypeId other_type; // that a role asks of `other`, or TYPE_ANY
} Plotter;

// `{"and": …}`, `{"or": …}`, a list or a leaf.
void passages_read_tree(Plotter *plotter, Item *item);
// A leaf made of the `event`, `cast` and `with` of a record that has other keys too.
void passages_read_leaf(Plotter *plotter, const Item *item);
// Reads a condition, and notes the slots that it reads.
Condition passages_read_condition(Plotter *plotter, const Item *item);
