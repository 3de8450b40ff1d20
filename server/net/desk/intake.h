// Merges a save from outside into a world. Whichever side gives way anywhere is first kept whole in
// a file beside the linked one, and the places are listed as conflicts.
#pragma once

#include "net/desk/book.h"
#include "net/desk/lineage.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    const struct stat *stamp;
    const Text *bytes;
    Manuscript saved;
    json_t *held; // the document that the file had before
    Descent descent;
} Intake;

// Leaves the merge in the book's draft, and adds to `conflicts`. False, with faults, if it cannot.
bool intake_merge(const Intake *intake, Book *book, json_t *conflicts, Faults *faults);
