#include "format/map/tiled.h"

#include "format/map/settle.h"

enum {
    LIMIT_DESCRIBED_TILES = 250000
};

static int compare_tiles(const void *a, const void *b)
{
    return array_compare_ids(&((const TilesetTile *)a)->id, &((const TilesetTile *)b)->id);
}

static void find_shapes(const Tiled *tiled, TilesetTile *tile)
{
    const json_t *group = json_object_get(tile->json, "objectgroup");
    group = group ? group : json_array_get(json_object_get(tile->json, "layers"), 0);
    const json_t *shapes = json_object_get(group, "objects");
    if (json_array_size(shapes) > 0 && tiled_is_solid(tiled, tile->json, true)) {
        tile->shapes = shapes;
        Shape first = object_outline(json_array_get(shapes, 0));
        tile->fills_cell = json_array_size(shapes) == 1 && tiled_fills_cell(tiled, &first);
        shape_free(&first);
    }
}

static void add_tile(Tiled *tiled, const json_t *tileset, double id, const json_t *json)
{
    if (!(id >= 1 && id <= TILE_ID_BITS)) {
        return;
    }
    Point size_px = {tiled_number(tileset, "tilewidth"), tiled_number(tileset, "tileheight")};
    TilesetTile tile = {
        (uint32_t)id,
        json,
        size_px.x > 0 ? size_px : tiled->tile_px,
        .thing = settle_find_type(tiled_class(json)),
        .is_solid = tiled_is_solid(tiled, json, tiled_names_solid(tiled, tiled_class(json))),
        .height_m = tiled_height(json, 0),
    };
    find_shapes(tiled, &tile);
    ARRAY_PUSH(&tiled->tiles, tile);
}

// Before Tiled 1.2, tiles' properties were apart from them, by number.
static void add_old_tiles(Tiled *tiled, const json_t *tileset, double first_id)
{
    json_t *tiles = json_array();
    const char *number = NULL;
    json_t *properties = NULL;
    json_object_foreach (json_object_get(tileset, "tileproperties"), number, properties) {
        json_t *tile = json_pack("{sO}", "properties", properties);
        json_array_append_new(tiles, tile);
        add_tile(tiled, tileset, first_id + strtod(number, NULL), tile);
    }
    json_object_set_new((json_t *)tileset, "tiles", tiles);
}

void tilesets_read(Tiled *tiled, const json_t *map)
{
    const json_t *tilesets = json_object_get(map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *tileset = json_array_get(tilesets, i);
        double first_id = tiled_number(tileset, "firstgid");
        const char *pointer = arena_printf(&tiled->site->arena, "/tilesets/%zu", i);
        if (tiled_word(tileset, "source")) {
            tileset = tiled_load(tiled, tiled_word(tileset, "source"), pointer);
        }
        const json_t *tiles = json_object_get(tileset, "tiles");
        if (tiled->tiles.count + json_array_size(tiles) > LIMIT_DESCRIBED_TILES) {
            faults_add(tiled->faults, FAULT_MALFORMED, pointer,
                       "the tilesets describe more tiles than the limit of %d",
                       LIMIT_DESCRIBED_TILES);
            break;
        }
        for (size_t k = 0; k < json_array_size(tiles); k++) {
            const json_t *tile = json_array_get(tiles, k);
            add_tile(tiled, tileset, first_id + tiled_number(tile, "id"), tile);
        }
        if (!json_is_array(tiles) && json_object_get(tileset, "tileproperties")) {
            add_old_tiles(tiled, tileset, first_id);
        }
    }
    ARRAY_SORT(&tiled->tiles, compare_tiles);
}

const TilesetTile *tilesets_find(const Tiled *tiled, uint32_t id)
{
    TilesetTile wanted = {id & TILE_ID_BITS};
    return tiled->tiles.count > 0 ? bsearch(&wanted, tiled->tiles.items, tiled->tiles.count,
                                            sizeof(TilesetTile), compare_tiles)
                                  : NULL;
}
