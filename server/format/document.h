// JSON as people save it: UTF-8 or UTF-16, any line ending, comments and trailing commas.
#pragma once

#include "format/fault.h"

#include <jansson.h>

enum {
    LIMIT_DOCUMENT_BYTES = 32 << 20,
    // Of lists and objects. The deepest tree needs two for each of its levels.
    LIMIT_DOCUMENT_DEPTH = 256,
};

typedef struct {
    json_t *root; // a number may be an integer or a real: read it with json_number_value
    char *file;
    char *text; // strict JSON in UTF-8, with the lines and columns of the file
    uint32_t first_line;
} Document;

typedef ARRAY(Document) Documents;

// False, with nothing to free, if the bytes are not JSON. A repeated key is an error in `faults`,
// but still gives a document, so that its other faults can be found in the same pass.
bool document_read(const char *file, const char *bytes, size_t size, Document *document,
                   Faults *faults);
// JSON Lines: adds a document for each line that holds one, and a fault for each bad line.
void document_read_lines(const char *file, const char *bytes, size_t size, Documents *documents,
                         Faults *faults);
// Gives the faults from number `first` on their file, line and column, and sorts them by place.
// A pointer to something that is missing gets the place of its nearest ancestor.
void document_locate(const Document *document, Faults *faults, uint32_t first);

void document_free(Document *document);
void documents_free(Documents *documents);
