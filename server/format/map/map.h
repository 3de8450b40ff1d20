// Makes a world from a map: GeoJSON, or Tiled's JSON or TMX.
#pragma once

#include "format/fault.h"

#include <jansson.h>

// Reads a file that the map names, by a path relative to the map's own. Returns NULL, or why not.
typedef const char *MapLoader(void *context, const char *path, Text *content);

typedef struct {
    const char *file; // the map's, for faults and the world's title
    MapLoader *load;
    void *context;
    uint32_t people; // or NONE, for as many as suit the ground
    // Of GeoJSON: only what reaches into west, south, east, north.
    bool has_area;
    double area[4];
    // Of Tiled.
    double tile_m;
    const char *solid; // a further name of layers, classes or properties that block; or NULL
} MapOptions;

// Returns the world file, or NULL with faults. `report` gets lines on what was taken and left out.
json_t *map_import(const char *bytes, size_t size, const MapOptions *options, Text *report,
                   Faults *faults);
