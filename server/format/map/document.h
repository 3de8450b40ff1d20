// The file of a map or a tileset: JSON, or Tiled's XML as the JSON that Tiled would have written.
#pragma once

#include "format/document.h"

// As document_read_counted and document_locate.
bool map_document_read(const char *file, const char *bytes, size_t size, Census *census,
                       Document *document, Faults *faults);
void map_document_locate(const Document *document, Faults *faults, uint32_t first);
