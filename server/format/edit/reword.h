// Brings an old request up to date with the renames since, so that it can be given again.
#pragma once

#include "model/model.h"

#include <jansson.h>

// Follows `renamings`, a list of [kind, from, to], from index `first` on; `model` has had them all.
// An arc that the request spells out is left as it is. Release the result with free().
char *reword_request(const char *request, const Model *model, const json_t *renamings,
                     size_t first);
