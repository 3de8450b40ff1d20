// Tiled's XML, turned into the JSON that Tiled would have written, so that one reader serves both.
#pragma once

#include "format/document.h"

// The document has no text; each of its objects has its own line and column.
bool tmx_read(const char *file, const char *bytes, size_t size, Document *document, Faults *faults);
void tmx_locate(const Document *document, Faults *faults, uint32_t first);
