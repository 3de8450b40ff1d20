// Where the web client's files are.
#pragma once

#include "base/arena.h"

// Found from the executable's real path, so that a built or an installed tree can be moved. The
// folder may be missing, in which case the site says so.
const char *web_root_find(Arena *arena);
