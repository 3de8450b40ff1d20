// What an edit did, in a form that can be stored, replayed and taken back: a JSON list of
// {"path", "old", "new"}. An insertion has no `old`, and a removal no `new`.
//
// A value that has more than one holder is never altered: a change copies the containers on its
// path, and shares the rest. So a revision costs little, and any thread may read one.
#pragma once

#include "format/edit/path.h"
#include "format/report/writer.h"

typedef struct {
    json_t *path;
    json_t *old; // or NULL
    json_t *new; // or NULL
} Change;

// The change must fit the value, whose hold passes to the result.
json_t *change_apply(json_t *root, Change change);

Change changes_get(const json_t *changes, size_t index);
void changes_add(json_t *changes, Change change);
// Each as change_apply. Reverting goes from the last to the first.
json_t *changes_apply(json_t *root, const json_t *changes);
json_t *changes_revert(json_t *root, const json_t *changes);
// The changes that make one value into the other.
json_t *changes_between(json_t *from, json_t *to);
// As a JSON Patch of `add`, `remove` and `replace`.
void changes_write_patch(const json_t *changes, Writer *out, const char *key);
