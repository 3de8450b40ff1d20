// A three-way merge of JSON values.
#pragma once

#include <jansson.h>

// `ours`, with what `theirs` has changed since `base`. Where both have changed one thing in
// different ways, ours stays, and {"pointer", "ours", "theirs"} is added to the list `clashes`;
// a side that has removed the thing is left out. `clashes` may be NULL.
json_t *merge_values(json_t *base, json_t *ours, json_t *theirs, json_t *clashes);
