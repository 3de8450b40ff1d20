// Conditions, compiled to clauses joined by `and`.
#pragma once

#include "format/phrase/phrase.h"

// The rest of the phrase.
Condition condition_read_phrase(Phrase *phrase);
// A line, or a list of lines that must all hold. An absent item is true.
Condition condition_read(Compiler *compiler, const Scope *scope, const Item *item);
