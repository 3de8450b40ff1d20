// The tiles of a Tiled layer or chunk, in any of its encodings.
#pragma once

#include "base/array.h"

#include <jansson.h>

// Fills `tiles` with exactly `count` ids, flip bits and all. Returns NULL, or what is wrong.
// `block` is the layer itself, or one of its chunks.
const char *tile_data_read(const json_t *layer, const json_t *block, uint32_t count,
                           IdArray *tiles);
