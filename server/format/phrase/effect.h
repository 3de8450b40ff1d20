// Changes of state: the lines of a `post`, and what follows `set` and `clear`.
#pragma once

#include "format/phrase/term.h"

// Takes `relation(a, b)` if that comes next, and so declares the relation.
bool effect_accept_relation(Phrase *phrase, bool is_cleared, Effect *effect);
// Takes the key of `object`, and the value if there is one. Clearing takes none.
Effect effect_read_change(Phrase *phrase, const Term *object, bool is_cleared);
// An event's `post`: a line or a list of lines.
const Effect *effect_read_post(Compiler *compiler, const Scope *scope, const Item *item,
                               uint32_t *count);
