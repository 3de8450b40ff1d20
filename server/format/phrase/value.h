// Arguments that stand alone in JSON, rather than inside a leaf.
#pragma once

#include "format/phrase/term.h"

// The constant for a parameter that takes anything but text: a default, or a `with` of a step.
Value value_read(Compiler *compiler, const Item *item, SlotKind kind);
// In a tree: a JSON constant, or a string that holds an operand. The term's name is not kept.
Term value_read_term(Compiler *compiler, const Scope *scope, const Item *item, Want want);
