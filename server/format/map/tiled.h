// What the files that read a Tiled map share.
#pragma once

#include "base/names.h"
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
    // What the JSON means, since a layer may ask millions of times.
    const char *thing;    // its type, or NULL
    const json_t *shapes; // of the collision editor, or NULL if it has none that block
    bool fills_cell;      // with its one shape
    bool is_solid;
    double height_m; // 0 for its layer's
} TilesetTile;

typedef struct {
    int32_t column;
    int32_t row;
} MapCell;

// How high each cell blocks the way, over all that the tile layers span.
typedef struct {
    MapCell low;
    MapCell end;      // the first column and row beyond it
    float *heights_m; // row by row; NULL while nothing blocks
} SolidGrid;

typedef struct {
    const MapOptions *options;
    Site *site;
    Faults *faults;
    Census *census;
    Point tile_px;            // of the map's grid, as objects are placed by it
    ARRAY(TilesetTile) tiles; // those that have anything said of them, by id
    // The files that the map names, in one order.
    Names other_paths;
    Documents others;
    IdArray other_sizes;
    uint64_t copied_bytes;
    SolidGrid solids;
    uint64_t cell_count; // of all layers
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
// Whether a shape in pixels is about as large as a cell.
bool tiled_fills_cell(const Tiled *tiled, const Shape *shape);
Point tiled_to_metres(const Tiled *tiled, Point pixels);
// Counts what is written once and used many times. False, with a fault, if that is too much.
bool tiled_copy(Tiled *tiled, uint64_t bytes, const char *pointer);
// A tileset or a template from another file; or NULL, with a fault.
const json_t *tiled_load(Tiled *tiled, const char *path, const char *pointer);

void tilesets_read(Tiled *tiled, const json_t *map);
// Takes an id with its flip bits. NULL if nothing is said of it.
const TilesetTile *tilesets_find(const Tiled *tiled, uint32_t id);

// Call for all layers before reading any, so that nothing is unpacked of a map that is too large.
void tile_layer_measure(Tiled *tiled, const json_t *json, Layer layer);
void tile_layer_read(Tiled *tiled, const json_t *json, Layer layer);
// Joins the solid cells into as few boxes as is easy.
void tile_layers_finish(Tiled *tiled);

void object_layer_read(Tiled *tiled, const json_t *json, Layer layer);
// The outline of an object in pixels, turned and placed. A line or a point has no ring.
Shape object_outline(const json_t *object);
