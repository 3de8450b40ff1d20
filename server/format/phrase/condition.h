// Conditions, compiled to clauses joined by `and`.
#pragma once

#include "format/phrase/line.h"

// The rest of the line.
Condition condition_read_line(Line *line);
// A line, or a list of lines that must all hold. An absent item is true.
Condition condition_read(Compiler *compiler, const Scope *scope, const Item *item);
