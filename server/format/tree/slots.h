// The roles and parameters of an event, affordance or subtree.
#pragma once

#include "format/phrase/phrase.h"

// Gives the tree its slots.
void slots_read(Compiler *compiler, TreeId tree);
void slots_add_roles(Compiler *compiler, const Item *item, Scope *scope);
// What references call the roles and parameters of the tree.
const char *slots_kind(const Compiler *compiler, TreeId tree);
void slots_open_scope(const Compiler *compiler, TreeId tree, Scope *scope);
// The slot of that name, or NONE with a fault.
uint32_t slots_find(Compiler *compiler, TreeId tree, const Item *item, uint32_t at,
                    const char *name);
// Whether some were lost to a fault.
bool slots_are_in_doubt(const Compiler *compiler, TreeId tree);

// An argument that would suit a parameter, as JSON.
const char *slot_example(const Slot *slot);

static inline bool slot_needs_argument(const Slot *slot)
{
    return slot->kind != SLOT_OBJECT && slot->fallback.kind == VALUE_NONE && slot->type != NONE;
}
