// From a world file to all that a simulation needs. Faults and warnings go to stderr.
#pragma once

#include "base/text.h"
#include "format/document.h"
#include "model/model.h"
#include "space/terrain.h"

// All zeroes is no world.
typedef struct {
    Document document;
    Model *model;
    Terrain *terrain;
    uint32_t warning_count;
} LoadedWorld;

// Whether they succeed or not, release the world with load_free.
bool load_world(const char *path, LoadedWorld *world);
bool load_world_from_bytes(const char *file_name, const char *bytes, size_t size,
                           LoadedWorld *world);
void load_free(LoadedWorld *world);

// Reads a file whole, or says why it cannot.
bool load_file(const char *path, Text *content);
