// What the files that read a Tiled map share.
#pragma once

#include "format/document.h"
#include "format/map/readers.h"

// The top bits of a tile's id.
#define TILE_FLIPS_X UINT32_C(0x80000000)
#define TILE_FLIPS_Y UINT32_C(0x40000000)
#define TILE_FLIPS_DIAGONAL UINT32_C(0x20000000)
#define TILE_ID_BITS UINT32_C(0x0fffffff)

typedef struct {
    uint32_t id; // in the map
    const json_t *json;
    Point size_px;
} TilesetTile;

typedef struct {
    int32_t column;
    int32_t row;
    float height_m;
} SolidCell;

typedef ARRAY(SolidCell) SolidCells;

typedef struct {
    const MapOptions *options;
    Site *site;
    Faults *faults;
    Point tile_px;            // of the map's grid, as objects are placed by it
    ARRAY(TilesetTile) tiles; // those that have anything said of them, by id
    Documents others;         // that the map names
    SolidCells solid_cells;
    uint64_t cell_count; // that have been read
} Tiled;

// What a layer passes on to all that is in it.
typedef struct {
    const char *pointer;
    Point offset_px;
    bool is_solid;
    double height_m;
} Layer;

static inline double tiled_number(const json_t *json, const char *key)
{
    return json_number_value(json_object_get(json, key));
}

// NULL if it is absent or empty.
const char *tiled_word(const json_t *json, const char *key);
const char *tiled_class(const json_t *json);
// Whether a layer, a tile or an object blocks the way, by its properties or else as `fallback`
// says.
bool tiled_is_solid(const Tiled *tiled, const json_t *json, bool fallback);
// Whether the name of a layer, or a class, is one for things that block.
bool tiled_names_solid(const Tiled *tiled, const char *word);
double tiled_height(const json_t *json, double fallback_m);
Point tiled_to_metres(const Tiled *tiled, Point pixels);
// A tileset or a template from another file; or NULL, with a fault.
const json_t *tiled_load(Tiled *tiled, const char *path, const char *pointer);

void tilesets_read(Tiled *tiled, const json_t *map);
// Takes an id with its flip bits. NULL if nothing is said of it.
const TilesetTile *tilesets_find(const Tiled *tiled, uint32_t id);

void tile_layer_read(Tiled *tiled, const json_t *json, Layer layer);
// Joins the solid cells into as few boxes as is easy.
void tile_layers_finish(Tiled *tiled);

void object_layer_read(Tiled *tiled, const json_t *json, Layer layer);
// The outline of an object in pixels, turned and placed. A line or a point has no ring.
Shape object_outline(const json_t *object);
