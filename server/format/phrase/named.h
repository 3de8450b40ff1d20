// Named conditions: `"afraid(a, b)": "opinion(a, b, hostility) > a.courage"`.
#pragma once

#include "format/phrase/line.h"

// Only their names and arguments. Each is compiled when it is first used.
void named_declare(Compiler *compiler);
// Compiles those that nothing has used.
void named_finish(Compiler *compiler);
// If a use of one comes next, takes it and gives its clauses over the line's slots. They last as
// long as the line.
bool named_accept(Line *line, Condition *condition);
