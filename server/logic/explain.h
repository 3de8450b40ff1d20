// Conditions in words, with the names of the cast in place of the roles.
#pragma once

#include "base/text.h"
#include "logic/reading.h"

// A slot that is empty goes by its name in `tree`, which may be NULL.
void explain_clause(Text *text, const Reading *reading, const Tree *tree, const Clause *clause);
// Appends "`clause` is false".
void explain_false(Text *text, const Reading *reading, const Tree *tree, const Clause *clause);
