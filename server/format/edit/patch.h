// JSON Patch (RFC 6902). Faults have pointers into a request whose `patch` it is.
#pragma once

#include "format/json/item.h"

enum {
    LIMIT_PATCH_OPERATIONS = 10000,
    LIMIT_REBASED_PAIRS = 10000000, // operations times unseen changes
};

// Reports whatever keeps the item from being a patch.
void patch_check(const Item *patch);
// Whether a path of a sound patch may hold an index, which unseen changes could have shifted.
bool patch_has_index(const json_t *patch);
// The result of a sound patch, with what it did added to `changes`; or NULL, with a fault.
// `unseen` is NULL, or the changes to the document since its author saw it.
json_t *patch_apply(json_t *document, const json_t *patch, const json_t *unseen, json_t *changes,
                    Faults *faults);
// At least the bytes that a value takes up in a file with no spaces, `depth` levels down. It is
// over a file's limit if it nests deeper than a file may. So is all that one patch puts in, or it
// fails.
uint64_t patch_weigh(json_t *value, size_t depth);
