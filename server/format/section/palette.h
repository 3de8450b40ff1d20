// The actors and things that players can bring in. They are objects from the start, but absent
// ones.
#pragma once

#include "format/section/pattern.h"

// Adds them to the members, and returns the palette's entries.
Items palette_read(Compiler *compiler, Members *members);
// Once objects have their ids.
void palette_place_supplies(Compiler *compiler, Items entries);
