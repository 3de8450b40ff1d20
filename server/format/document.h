// JSON as people save it: UTF-8 or UTF-16, any line ending, comments and trailing commas.
#pragma once

#include "format/fault.h"
#include "format/json/census.h"

enum {
    LIMIT_DOCUMENT_BYTES = 32 << 20
};

typedef struct {
    json_t *root; // a number may be an integer or a real: read it with json_number_value
    char *file;
    char *text; // strict JSON in UTF-8, with the lines and columns of the file
    uint32_t first_line;
} Document;

typedef ARRAY(Document) Documents;

typedef bool DocumentReader(const char *file, const char *bytes, size_t size, Document *document,
                            Faults *faults);

// Reads a world file. False, with nothing to free, if the bytes are not JSON or are past a limit. A
// repeated key is an error in `faults`, but still gives a document, so that its other faults can be
// found in the same pass.
bool document_read(const char *file, const char *bytes, size_t size, Document *document,
                   Faults *faults);
// The same for one that has been accepted before, perhaps by a release that counted no values.
bool document_read_again(const char *file, const char *bytes, size_t size, Document *document,
                         Faults *faults);
// The same for any JSON, under the limits of a census that other files may share.
bool document_read_counted(const char *file, const char *bytes, size_t size, Census *census,
                           Document *document, Faults *faults);

// It becomes the owner of the document.
typedef void DocumentTaker(void *context, Document document, Faults *faults);
// JSON Lines: hands over a document for each line that holds one, and adds a fault for each bad
// line. It stops once there are more errors than can be listed.
void document_read_lines(const char *file, const char *bytes, size_t size, DocumentTaker *take,
                         void *context, Faults *faults);
// Gives the faults from number `first` on their file, line and column, and sorts them by place.
// A pointer to something that is missing gets the place of its nearest ancestor.
void document_locate(const Document *document, Faults *faults, uint32_t first);
// The same in bytes that have been read as a document before.
void document_locate_in(const char *file, const char *bytes, size_t size, Faults *faults,
                        uint32_t first);

void document_free(Document *document);
void documents_free(Documents *documents);
