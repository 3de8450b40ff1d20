// Fitting a cast that an author or a player gave to an event that has been edited. Roles and
// parameters are matched by name.
#pragma once

#include "logic/cast.h"

// Asked of the old scene. Returns false, with the reason, if the cast will no longer do.
bool recast_fits(const Scene *old, const Mapping *mapping, EventId event, ScopeId scope, Text *why);
// Loads a scope of the old `event` that has been carried over. What does not fit is left open.
void recast_load(Cast *cast, Scene *next, const Mapping *mapping, EventId event, ScopeId scope);
// The slot of a tree that has this name, or NONE.
uint32_t recast_find_slot(const Tree *tree, const char *name);
