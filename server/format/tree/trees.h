// The behaviour trees of events, affordances and named subtrees.
#pragma once

#include "format/compiler.h"

// Events and affordances have been declared. Every tree gets its slots before any gets its nodes,
// so that they can use each other in any order.
void trees_read(Compiler *compiler);
