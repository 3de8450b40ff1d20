// The places that one revision wrote to, followed through later ones, which shift the lists.
#pragma once

#include "format/edit/change.h"

typedef struct {
    json_t *path;
    size_t gone_depth; // the length of the path to an element that has been removed, or 0
} WrittenPlace;

typedef ARRAY(WrittenPlace) Places;

Places places_of(const json_t *changes);
// Moves the places past the changes. Returns the path of one that they write at, inside or around,
// or NULL; it belongs to `places`.
json_t *places_pass(Places *places, const json_t *changes);
void places_free(Places *places);
