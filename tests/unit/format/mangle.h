// Random changes to JSON, which leave it JSON.
#pragma once

#include "base/array.h"
#include "base/random.h"

#include <jansson.h>

// A value, and the list or object that holds it.
typedef struct {
    json_t *parent;
    const char *key; // NULL in a list
    size_t index;
    json_t *value;
} Site;

typedef ARRAY(Site) Sites;

// Adds all that is inside the value.
void sites_list(json_t *json, Sites *sites);
const Site *sites_draw(const Sites *sites, Random *random);
// Takes over the value. NULL removes what is there.
void site_set(Site site, json_t *value);

// Replaces or removes one of the values inside, of which there must be some.
void mangle(json_t *json, Random *random);
