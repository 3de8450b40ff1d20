// What the daemon has written to a linked file, and so what an outside save may have been made
// from. It is JSON, to be stored as it is: {"steps", "comments"}. Each step is a list of changes,
// and the last ends at what the file holds. The first has the edits that the last save showed it
// had seen, and each of the others is one write since. The comments are those of that save.
#pragma once

#include "format/edit/manuscript.h"

// Where a save comes from. The caller releases both.
typedef struct {
    json_t *base;   // its differences from this are its own changes
    json_t *doubts; // the edits since this may have been unknown to it
} Descent;

// For a file that nothing has been written to.
json_t *lineage_start(Manuscript held);
// These two return a new lineage, and `held` is what the file held until then.
json_t *lineage_after_write(const json_t *lineage, Manuscript held, Manuscript written);
json_t *lineage_after_save(const json_t *lineage, Manuscript held, Manuscript saved,
                           Descent *descent);
