// Counts what a JSON text holds without parsing it, since parsing the densest takes seconds and
// eighty times its size.
#pragma once

#include "format/json/cursor.h"

#include <jansson.h>

enum {
    // Of lists and records. The deepest tree needs two for each of its levels.
    LIMIT_DOCUMENT_DEPTH = 256,
    LIMIT_RECORD_KEYS = 1000000,
    // More than the pairs of a relation that fit in a file. Maps need more, for their tiles.
    LIMIT_LIST_ELEMENTS = 4000000,
    // Each counts by the memory that it takes once parsed, in units of 40 bytes. A file that is
    // full of objects with their places has about 17,000,000.
    LIMIT_DOCUMENT_VALUES = 20000000,
};

typedef struct {
    uint64_t most_values;
    uint32_t most_elements; // of one list
    uint64_t values;        // so far, over all texts that share the limit
} Census;

// For a world or a script that comes in.
#define CENSUS_STRICT ((Census){LIMIT_DOCUMENT_VALUES, LIMIT_LIST_ELEMENTS})

// Adds all that the cursor has yet to visit. If that is past a limit: false, with the reason, and
// the cursor is at the place.
bool census_add_text(Census *census, JsonCursor *cursor, Text *why);
// The same for what the text of a value would hold, but for its depth.
bool census_add_json(Census *census, json_t *json, Text *why);
