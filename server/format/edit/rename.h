// Gives something another name, wherever the world has it.
#pragma once

#include "format/fault.h"

#include <jansson.h>

// `pointer` is as for namesake_open. Returns the world afterwards, and adds [kind, from, to] to the
// list `renamings` for each declaration. Or NULL, with a fault at "/path" or "/to".
json_t *rename_in_world(json_t *world, const char *pointer, const char *to, json_t *renamings,
                        Faults *faults);
