// Makes a world from a map: GeoJSON, or Tiled's JSON or TMX.
#pragma once

#include "format/fault.h"

#include <jansson.h>

#define MAP_LEAST_TILE_M 0.05
#define MAP_MOST_TILE_M 100

// Reads a file that the map names, by a path relative to the map's own. Returns NULL, or why not.
typedef const char *MapLoader(void *context, const char *path, Text *content);

typedef struct {
    const char *file; // the map's, for faults and the world's title
    MapLoader *load;
    void *context;
    uint32_t people;  // or NONE, for as many as suit the ground
    const char *zone; // that they all go in; or NULL, for the open spaces
    // Of GeoJSON: only what reaches into west, south, east, north.
    bool has_area;
    double area[4];
    // Of Tiled.
    double tile_m;
    const char *solid; // a further name of layers, classes or properties that block; or NULL
} MapOptions;

typedef struct {
    json_t *world;  // or NULL, with faults
    json_t *report; // `taken` and `left_out`, each a list of `what` and `count`; and `notes`
} Import;

Import map_import(const char *bytes, size_t size, const MapOptions *options, Faults *faults);
// These two are for an import that has a world.
Text map_write_world(Import import);
void map_tell_report(Import import, Text *lines);
void map_release(Import import);
