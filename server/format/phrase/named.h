// Named conditions: `"afraid(a, b)": "opinion(a, b, hostility) > a.courage"`.
#pragma once

#include "format/phrase/phrase.h"

// Only their names and arguments. Each is compiled when it is first used.
void named_declare(Compiler *compiler);
// Compiles those that nothing has used.
void named_finish(Compiler *compiler);
// If a use of one comes next, takes it and gives its clauses over the phrase's slots. They last as
// long as the phrase.
bool named_accept(Phrase *phrase, Condition *condition);
