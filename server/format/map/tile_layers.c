#include "format/map/tiled.h"

#include "base/memory.h"
#include "format/map/tile_data.h"

#include <math.h>

enum {
    LIMIT_MAP_CELLS = 1 << 25, // of all layers together
    MOST_CELL_PLACE = 1 << 24,
    POINT_BYTES = 16, // about what one takes in a file
};

// A finite layer, or a chunk of an infinite one. In cells, and not yet known to be sensible.
typedef struct {
    double left;
    double top;
    double width;
    double height;
} Block;

static Extent cell_extent(const Tiled *tiled, MapCell low, MapCell high)
{
    double tile_m = tiled->options->tile_m;
    return (Extent){{low.column * tile_m, -(high.row + 1) * tile_m},
                    {(high.column + 1) * tile_m, -low.row * tile_m}};
}

// A tile is turned about its diagonal first, and its picture stands on the bottom of its cell.
static Point place_in_cell(const Tiled *tiled, const TilesetTile *tile, uint32_t id, MapCell cell,
                           Point pixel)
{
    bool is_turned = id & TILE_FLIPS_DIAGONAL;
    Point size = is_turned ? (Point){tile->size_px.y, tile->size_px.x} : tile->size_px;
    pixel = is_turned ? (Point){pixel.y, pixel.x} : pixel;
    pixel.x = id & TILE_FLIPS_X ? size.x - pixel.x : pixel.x;
    pixel.y = id & TILE_FLIPS_Y ? size.y - pixel.y : pixel.y;
    return tiled_to_metres(tiled, (Point){cell.column * tiled->tile_px.x + pixel.x,
                                          (cell.row + 1) * tiled->tile_px.y - size.y + pixel.y});
}

static size_t grid_size(const SolidGrid *grid)
{
    return (size_t)(grid->end.row - grid->low.row) * (size_t)(grid->end.column - grid->low.column);
}

static float *height_at(const SolidGrid *grid, MapCell cell)
{
    size_t width = (size_t)(grid->end.column - grid->low.column);
    return grid->heights_m + (size_t)(cell.row - grid->low.row) * width +
           (cell.column - grid->low.column);
}

// Where several layers block a cell, the highest counts.
static void block_cell(SolidGrid *grid, MapCell cell, float height_m)
{
    if (!grid->heights_m) {
        grid->heights_m = MEMORY_NEW(float, grid_size(grid));
    }
    *height_at(grid, cell) = fmaxf(*height_at(grid, cell), height_m);
}

static void add_wall(Tiled *tiled, Shape shape, float height_m)
{
    site_add(tiled->site, (Feature){FEATURE_OBSTACLE, "wall", NULL, "wall", shape, height_m});
}

static void add_own_shapes(Tiled *tiled, const TilesetTile *tile, uint32_t id, MapCell cell,
                           float height_m)
{
    for (size_t i = 0; i < json_array_size(tile->shapes); i++) {
        const json_t *object = json_array_get(tile->shapes, i);
        Shape shape = object_outline(object);
        size_t written_count = json_array_size(json_object_get(object, "polygon"));
        tiled_copy(tiled, POINT_BYTES * (written_count + shape.points.count), tiled->site->pointer);
        if (tiled_fills_cell(tiled, &shape)) {
            block_cell(&tiled->solids, cell, height_m);
            shape_free(&shape);
            continue;
        }
        ARRAY_EACH (Point, point, &shape.points) {
            *point = place_in_cell(tiled, tile, id, cell, *point);
        }
        add_wall(tiled, shape, height_m);
    }
}

static void read_tile(Tiled *tiled, const Layer *layer, uint32_t id, MapCell cell)
{
    static const TilesetTile picture = {0};
    const TilesetTile *tile = tilesets_find(tiled, id);
    tile = tile ? tile : &picture;
    Site *site = tiled->site;
    float height_m = (float)(tile->height_m > 0 ? tile->height_m : layer->height_m);
    if (tile->thing) {
        site_add_thing(site, tile->thing, NULL, shape_of_box(cell_extent(tiled, cell, cell)), 0);
        site_count(&site->taken, "things");
    } else if (tile->shapes && !layer->is_solid) {
        if (tile->fills_cell) {
            block_cell(&tiled->solids, cell, height_m);
        } else {
            add_own_shapes(tiled, tile, id, cell, height_m);
        }
        site_count(&site->taken, "tiles with collision shapes");
    } else if (tile->is_solid || layer->is_solid) {
        block_cell(&tiled->solids, cell, height_m);
        site_count(&site->taken, "solid tiles");
    } else {
        site_count(&site->left_out, "tiles that are only pictures");
    }
}

static Block block_of(const Tiled *tiled, const json_t *part, Layer layer)
{
    return (Block){tiled_number(part, "x") + round(layer.offset_px.x / tiled->tile_px.x),
                   tiled_number(part, "y") + round(layer.offset_px.y / tiled->tile_px.y),
                   floor(tiled_number(part, "width")), floor(tiled_number(part, "height"))};
}

static void widen_grid(SolidGrid *grid, Block block)
{
    MapCell low = {(int32_t)block.left, (int32_t)block.top};
    MapCell end = {low.column + (int32_t)block.width, low.row + (int32_t)block.height};
    if (grid_size(grid) > 0) {
        low = (MapCell){(int32_t)fmin(low.column, grid->low.column),
                        (int32_t)fmin(low.row, grid->low.row)};
        end = (MapCell){(int32_t)fmax(end.column, grid->end.column),
                        (int32_t)fmax(end.row, grid->end.row)};
    }
    *grid = (SolidGrid){low, end};
}

// These return what is wrong, or NULL. `part` is the layer's own JSON, or a chunk's.
typedef const char *BlockVisit(Tiled *tiled, const json_t *json, const json_t *part, Layer layer);

static const char *measure_block(Tiled *tiled, const json_t *json, const json_t *part, Layer layer)
{
    (void)json;
    Block block = block_of(tiled, part, layer);
    bool is_sensible = block.width >= 0 && block.height >= 0 &&
                       fmax(block.width, block.height) <= MOST_CELL_PLACE &&
                       fabs(block.left) <= MOST_CELL_PLACE && fabs(block.top) <= MOST_CELL_PLACE;
    if (is_sensible && block.width * block.height > 0) {
        tiled->cell_count += (uint64_t)(block.width * block.height);
        widen_grid(&tiled->solids, block);
    }
    if (is_sensible && tiled->cell_count <= LIMIT_MAP_CELLS &&
        grid_size(&tiled->solids) <= LIMIT_MAP_CELLS) {
        return NULL;
    }
    return arena_printf(&tiled->site->arena,
                        "a map's layers may have %d tiles in all, and span no more",
                        LIMIT_MAP_CELLS);
}

static const char *read_block(Tiled *tiled, const json_t *json, const json_t *part, Layer layer)
{
    Block block = block_of(tiled, part, layer);
    uint32_t width = (uint32_t)block.width;
    IdArray ids = {0};
    const char *problem = tile_data_read(json, part, width * (uint32_t)block.height, &ids);
    Site *site = tiled->site;
    for (uint32_t i = 0; !problem && i < ids.count && tiled->faults->error_count == 0; i++) {
        if (!(ids.items[i] & TILE_ID_BITS)) {
            continue;
        }
        MapCell cell = {(int32_t)block.left + (int32_t)(i % width),
                        (int32_t)block.top + (int32_t)(i / width)};
        read_tile(tiled, &layer, ids.items[i], cell);
        if (!site->has_extent) {
            site->extent = extent_join(site->extent, cell_extent(tiled, cell, cell));
        }
    }
    ARRAY_FREE(&ids);
    return problem;
}

static void visit_blocks(Tiled *tiled, BlockVisit *visit, const json_t *json, Layer layer)
{
    const json_t *chunks = json_object_get(json, "chunks");
    // A layer of an infinite map that is still empty has neither chunks nor tiles.
    const char *problem =
        chunks || !tiled->site->has_extent ? NULL : visit(tiled, json, json, layer);
    for (size_t i = 0; !problem && i < json_array_size(chunks) && tiled->faults->error_count == 0;
         i++) {
        problem = visit(tiled, json, json_array_get(chunks, i), layer);
    }
    if (problem) {
        const char *name = tiled_word(json, "name");
        faults_add(tiled->faults, FAULT_MALFORMED, layer.pointer, "cannot read the layer '%s': %s",
                   name ? name : "", problem);
    }
}

void tile_layer_measure(Tiled *tiled, const json_t *json, Layer layer)
{
    visit_blocks(tiled, measure_block, json, layer);
}

void tile_layer_read(Tiled *tiled, const json_t *json, Layer layer)
{
    visit_blocks(tiled, read_block, json, layer);
}

// How many cells from `first` on lie side by side at that height, up to `most`.
static int32_t measure_run(const SolidGrid *grid, MapCell first, float height_m, int32_t most)
{
    const float *heights_m = height_at(grid, first);
    int32_t count = 0;
    while (count < most && heights_m[count] == height_m) {
        count++;
    }
    return count;
}

// Takes out of the grid the widest box that starts at a cell, as far down as it goes.
static void cut_box(Tiled *tiled, MapCell corner)
{
    SolidGrid *grid = &tiled->solids;
    float height_m = *height_at(grid, corner);
    int32_t width = measure_run(grid, corner, height_m, grid->end.column - corner.column);
    MapCell next = corner;
    for (; next.row < grid->end.row && measure_run(grid, next, height_m, width) == width;
         next.row++) {
        memset(height_at(grid, next), 0, (size_t)width * sizeof(float));
    }
    MapCell last = {corner.column + width - 1, next.row - 1};
    add_wall(tiled, shape_of_box(cell_extent(tiled, corner, last)), height_m);
}

void tile_layers_finish(Tiled *tiled)
{
    const SolidGrid *grid = &tiled->solids;
    for (MapCell cell = grid->low;
         grid->heights_m && cell.row < grid->end.row && tiled->faults->error_count == 0;
         cell.row++) {
        for (cell.column = grid->low.column; cell.column < grid->end.column; cell.column++) {
            if (*height_at(grid, cell) > 0) {
                cut_box(tiled, cell);
            }
        }
    }
}
