// Whether a part of the old model means the same as a part of the new one, whatever the ids.
#pragma once

#include "model/mapping.h"

// Accepts NONE.
bool likeness_of_ids(const Mapping *mapping, NameKind kind, uint32_t old, uint32_t next);
// Either may be NULL.
bool likeness_of_texts(const char *old, const char *next);
bool likeness_of_operands(const Mapping *mapping, const Operand *old, const Operand *next);
bool likeness_of_conditions(const Mapping *mapping, const Condition *old, const Condition *next);
bool likeness_of_effects(const Mapping *mapping, const Effect *old, const Effect *next);
// The slots alone.
bool likeness_of_roles(const Mapping *mapping, const Tree *old, const Tree *next);
// The same event, with the same cast and arguments.
bool likeness_of_orders(const Mapping *mapping, const Order *old, const Order *next);

// Gives a tree and its nodes their new ids if it is as it was. The trees that it calls or uses
// stand or fall alone.
void likeness_match_trees(Mapping *mapping, TreeId old, TreeId next);
