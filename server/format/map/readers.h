// The readers of each kind of map. Their faults have pointers, for map.c to locate.
#pragma once

#include "format/json/census.h"
#include "format/map/site.h"

void geojson_read(const json_t *root, const MapOptions *options, Site *site, Faults *faults);
// The files that the map names are added to its census.
void tiled_read(json_t *root, const MapOptions *options, Census *census, Site *site,
                Faults *faults);
