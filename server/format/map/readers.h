// The readers of each kind of map. Their faults have pointers, for map.c to locate.
#pragma once

#include "format/document.h"
#include "format/map/site.h"

void geojson_read(const json_t *root, const MapOptions *options, Site *site, Faults *faults);
void tiled_read(json_t *root, const MapOptions *options, Site *site, Faults *faults);

// Reads JSON, or Tiled's XML as the JSON that Tiled would have written. As document_read.
bool map_document_read(const char *file, const char *bytes, size_t size, Document *document,
                       Faults *faults);
// For XML, the document has no text; each of its objects has its own line and column.
bool tmx_read(const char *file, const char *bytes, size_t size, Document *document, Faults *faults);
void tmx_locate(const Document *document, Faults *faults, uint32_t first);
