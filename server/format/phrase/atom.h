// The smallest conditions: flags, comparisons, relations and built-in tests.
#pragma once

#include "format/phrase/term.h"

Literal atom_read(Phrase *phrase);
// Takes `(a, b)`, the two objects of a relation.
void atom_read_pair(Phrase *phrase, Operand *from, Operand *to);
// Whether the token names a built-in test, and so cannot be a relation.
bool atom_is_built_in(const Phrase *phrase, const Token *name);
// Whether no world can give the name a meaning of its own.
bool atom_is_fixed(const char *name);
// Reports the relations that conditions have read so far and that nothing declares or writes.
void atom_check_relations(Compiler *compiler);
// What an atom takes where a bare role or object stands as that operand.
Want atom_want(const Literal *literal, uint32_t operand);
