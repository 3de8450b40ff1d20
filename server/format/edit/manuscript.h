// A world file as its author wrote it, and what it reads as. Neither ever changes, so any thread
// may hold one.
#pragma once

#include "format/fault.h"

#include <jansson.h>

// All zeroes is none.
typedef struct {
    json_t *text; // UTF-8 with no byte-order mark, but for whatever is in its comments
    json_t *root;
} Manuscript;

// None, with faults, unless the bytes are JSON as document_read takes it.
Manuscript manuscript_read(const char *file, const char *bytes, size_t size, Faults *faults);
// The same for a text that has been accepted before. None if it is damaged.
Manuscript manuscript_read_stored(const char *text);
// As little changed as will read as `root`.
Manuscript manuscript_revise(Manuscript manuscript, json_t *root);
// The text of that, as any JSON reader takes it: blanks stand for comments and trailing commas.
Text manuscript_write_strict(Manuscript manuscript, json_t *root);
// Gives the faults that have none their line and column.
void manuscript_locate(Manuscript manuscript, const char *file, Faults *faults);

Manuscript manuscript_hold(Manuscript manuscript);
void manuscript_release(Manuscript manuscript);
// Releases the one that was there, and takes over the other.
void manuscript_replace(Manuscript *place, Manuscript manuscript);

static inline const char *manuscript_text(Manuscript manuscript)
{
    return json_string_value(manuscript.text);
}
