// Turns a site into a world file, with a crowd in it.
#pragma once

#include "format/map/site.h"

// The types that a site's things may have: the standard library's, and those that are added here.
// Returns the one that a word means, or NULL.
const char *settle_find_type(const char *word);
// False, with a fault, if no ground can be that size.
bool settle_check_extent(Extent extent, Faults *faults);
// NULL, with a fault, if the site is empty or too large. It adds a note on the ground and the
// crowd.
json_t *settle_site(Site *site, const MapOptions *options, Faults *faults);
