#include "format/map/tiled.h"

#include "format/map/settle.h"
#include "format/map/tile_data.h"

#include <math.h>

enum {
    LIMIT_MAP_CELLS = 1 << 25, // of all layers together
    MOST_CELL_PLACE = 1 << 24,
};

static Extent cell_extent(const Tiled *tiled, SolidCell low, SolidCell high)
{
    double tile_m = tiled->options->tile_m;
    return (Extent){{low.column * tile_m, -(high.row + 1) * tile_m},
                    {(high.column + 1) * tile_m, -low.row * tile_m}};
}

// A tile is turned about its diagonal first, and its picture stands on the bottom of its cell.
static Point place_in_cell(const Tiled *tiled, const TilesetTile *tile, uint32_t id, SolidCell cell,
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

// The shapes of Tiled's collision editor. Returns false if the tile has none.
static bool add_own_shapes(Tiled *tiled, const TilesetTile *tile, uint32_t id, SolidCell cell)
{
    const json_t *group = json_object_get(tile->json, "objectgroup");
    group = group ? group : json_array_get(json_object_get(tile->json, "layers"), 0);
    const json_t *objects = json_object_get(group, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        Shape shape = object_outline(json_array_get(objects, i));
        ARRAY_EACH (Point, point, &shape.points) {
            *point = place_in_cell(tiled, tile, id, cell, *point);
        }
        double cell_m2 = tiled->options->tile_m * tiled->options->tile_m;
        if (fabs(shape_area(&shape) - cell_m2) < cell_m2 / 50) {
            ARRAY_PUSH(&tiled->solid_cells, cell);
            shape_free(&shape);
        } else {
            site_add(tiled->site,
                     (Feature){FEATURE_OBSTACLE, "wall", NULL, "wall", shape, cell.height_m});
        }
    }
    return json_array_size(objects) > 0;
}

// Returns whether anything came of it.
static bool read_tile(Tiled *tiled, Layer layer, uint32_t id, SolidCell cell)
{
    const TilesetTile *tile = tilesets_find(tiled, id);
    const json_t *json = tile ? tile->json : NULL;
    const char *type = settle_find_type(tiled_class(json));
    cell.height_m = (float)tiled_height(json, layer.height_m);
    if (type) {
        site_add_thing(tiled->site, type, NULL, shape_of_box(cell_extent(tiled, cell, cell)), 0);
        site_count(&tiled->site->taken, "things");
        return true;
    }
    if (!layer.is_solid && tile && tiled_is_solid(tiled, json, true) &&
        add_own_shapes(tiled, tile, id, cell)) {
        site_count(&tiled->site->taken, "tiles with collision shapes");
        return true;
    }
    if (layer.is_solid ||
        tiled_is_solid(tiled, json, tiled_names_solid(tiled, tiled_class(json)))) {
        ARRAY_PUSH(&tiled->solid_cells, cell);
        site_count(&tiled->site->taken, "solid tiles");
        return true;
    }
    return false;
}

static const char *read_block(Tiled *tiled, const json_t *json, const json_t *block, Layer layer)
{
    double width = floor(tiled_number(block, "width"));
    double height = floor(tiled_number(block, "height"));
    double left = tiled_number(block, "x") + round(layer.offset_px.x / tiled->tile_px.x);
    double top = tiled_number(block, "y") + round(layer.offset_px.y / tiled->tile_px.y);
    if (fmin(width, height) < 0 ||
        fmax(fmax(width, height), fmax(fabs(left), fabs(top))) > MOST_CELL_PLACE ||
        (tiled->cell_count += (uint64_t)(width * height)) > LIMIT_MAP_CELLS) {
        return arena_printf(&tiled->site->arena, "a map's layers may have %d tiles in all",
                            LIMIT_MAP_CELLS);
    }
    IdArray ids = {0};
    const char *problem = tile_data_read(json, block, (uint32_t)(width * height), &ids);
    Site *site = tiled->site;
    for (uint32_t i = 0; !problem && i < ids.count; i++) {
        SolidCell cell = {(int32_t)left + (int32_t)(i % (uint32_t)width),
                          (int32_t)top + (int32_t)(i / (uint32_t)width)};
        if (!(ids.items[i] & TILE_ID_BITS)) {
            continue;
        }
        if (!read_tile(tiled, layer, ids.items[i], cell)) {
            site_count(&site->left_out, "tiles that are only pictures");
        }
        if (!site->has_extent) {
            site->extent = extent_join(site->extent, cell_extent(tiled, cell, cell));
        }
    }
    ARRAY_FREE(&ids);
    return problem;
}

void tile_layer_read(Tiled *tiled, const json_t *json, Layer layer)
{
    const json_t *chunks = json_object_get(json, "chunks");
    // A layer of an infinite map that is still empty has neither chunks nor tiles.
    const char *problem =
        chunks || !tiled->site->has_extent ? NULL : read_block(tiled, json, json, layer);
    for (size_t i = 0; !problem && i < json_array_size(chunks); i++) {
        problem = read_block(tiled, json, json_array_get(chunks, i), layer);
    }
    if (problem) {
        const char *name = tiled_word(json, "name");
        faults_add(tiled->faults, FAULT_MALFORMED, layer.pointer, "cannot read the layer '%s': %s",
                   name ? name : "", problem);
    }
}

static int compare_cells(const void *a, const void *b)
{
    const SolidCell *left = a;
    const SolidCell *right = b;
    int order = (left->row > right->row) - (left->row < right->row);
    return order ? order : (left->column > right->column) - (left->column < right->column);
}

// Of the cells that several layers block, the highest stays.
static void sort_cells(SolidCells *cells)
{
    ARRAY_SORT(cells, compare_cells);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < cells->count; i++) {
        SolidCell *last = &cells->items[kept - 1];
        if (compare_cells(last, &cells->items[i]) == 0) {
            last->height_m = fmaxf(last->height_m, cells->items[i].height_m);
        } else {
            cells->items[kept++] = cells->items[i];
        }
    }
    cells->count = kept;
}

// How many cells from `first` on lie side by side at its height, up to `most`.
static int32_t measure_run(const SolidCells *cells, const SolidCell *first, float height_m,
                           int32_t most)
{
    int32_t count = 0;
    for (const SolidCell *cell = first;
         first && count < most && cell < cells->items + cells->count && cell->row == first->row &&
         cell->column == first->column + count && cell->height_m == height_m;
         cell++) {
        count++;
    }
    return count;
}

void tile_layers_finish(Tiled *tiled)
{
    SolidCells *cells = &tiled->solid_cells;
    if (cells->count == 0) {
        return;
    }
    sort_cells(cells);
    ARRAY_EACH (SolidCell, corner, cells) {
        // A cell that is in a box already has no height.
        float height_m = corner->height_m;
        int32_t width = height_m > 0 ? measure_run(cells, corner, height_m, INT32_MAX) : 0;
        SolidCell next = *corner;
        for (SolidCell *run = corner;
             width > 0 && measure_run(cells, run, height_m, width) == width;) {
            for (int32_t i = 0; i < width; i++) {
                run[i].height_m = 0;
            }
            next.row++;
            run = bsearch(&next, cells->items, cells->count, sizeof(SolidCell), compare_cells);
        }
        if (width > 0) {
            Extent box =
                cell_extent(tiled, *corner, (SolidCell){corner->column + width - 1, next.row - 1});
            site_add(tiled->site, (Feature){FEATURE_OBSTACLE, "wall", NULL, "wall",
                                            shape_of_box(box), height_m});
        }
    }
}
