// What a linked file has held since it last changed from outside. An editor may save a copy that it
// read before the daemon's latest writes, and the edits in those must not count as taken back.
#pragma once

#include "base/array.h"

#include <jansson.h>

// Oldest first. All zeroes is an empty one.
typedef ARRAY(json_t *) Lineage;

void lineage_add(Lineage *lineage, json_t *document);
void lineage_clear(Lineage *lineage);
// The one that a changed file was most likely made from. There must be one.
json_t *lineage_find_base(const Lineage *lineage, json_t *changed);
