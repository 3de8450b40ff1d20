// Puts the ground of a map under a world that has a story already.
#pragma once

#include <jansson.h>

// Returns the world with the ground, zones, things and crowds of `imported` in place of its own.
// Its single actors stay. So does whatever the rest of it names, unless the map has that name too;
// those names are added to the list `kept`. The world must be sound, and is not altered.
json_t *graft_map(json_t *world, json_t *imported, json_t *kept);
