// What OpenStreetMap's tags say that a feature is.
#pragma once

#include "format/map/site.h"

typedef struct {
    // With no noun it is left out, and `plural` says why; with neither, it has no tag that is
    // known.
    Feature feature;
    const char *plural;
    bool follows_line; // a wall or a hedge, and no area
} Meaning;

// One flat object of strings, with keys in lower case, however the tool has nested or packed them.
json_t *tags_flatten(const json_t *properties);
// The strings are the tags' own, or the arena's.
Meaning tags_read(const json_t *tags, Arena *arena);
// As a building that has no tag to say so.
Meaning tags_read_building(const json_t *tags);
