// Recast, as seen from C: it turns the free cells of one tile into convex polygons.
#pragma once

#include "base/ids.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    // Recast looks this far into the next tile to find the edges that lead there.
    TILE_BORDER_CELLS = 2,
    TILE_POLYGON_SIDES = 6,
    TILE_NO_VERTEX = 0xffff,
};

// In cells from the tile's south-west corner.
typedef struct {
    uint16_t x;
    uint16_t height;
    uint16_t y;
} TileVertex;

typedef struct {
    uint16_t vertices[TILE_POLYGON_SIDES]; // clockwise, padded with TILE_NO_VERTEX
    uint16_t neighbours[TILE_POLYGON_SIDES];
} TilePolygon;

// Laid out as Recast and Detour have it.
typedef struct {
    TileVertex *vertices;
    TilePolygon *polygons;
    uint32_t vertex_count;
    uint32_t polygon_count;
} Tile;

// `cells` is a raster with `side` cells to a row, borders included, and may be changed. Returns
// false if Recast gives up.
bool tile_build(uint8_t *cells, uint32_t side, Tile *tile);
Tile tile_copy(const Tile *tile);
void tile_free(Tile *tile);

#ifdef __cplusplus
}
#endif
