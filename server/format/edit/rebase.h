// Moves the places that a patch names past the changes that its author had not seen.
#pragma once

#include "format/edit/change.h"

typedef enum {
    TOUCH_READ,
    TOUCH_ADD,
    TOUCH_REMOVE,
    TOUCH_REPLACE,
} Touch;

// The unseen changes, as if they had come after the patch's operations so far.
typedef ARRAY(Change) Rebase;

// `unseen` may be NULL, and must outlive the result.
Rebase rebase_open(const json_t *unseen);
// Call for each place in the order of the patch. False if the path leads through an element of a
// list that has been removed, or can no longer be told from its neighbours.
bool rebase_path(Rebase *rebase, json_t *path, Touch touch);
void rebase_free(Rebase *rebase);
