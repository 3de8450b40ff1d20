#include "space/mesh/tile.h"

extern "C" {
#include "base/memory.h"
}

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace
{

// Enough to straighten the steps of a slanting wall, and too little to reach the wall itself.
constexpr float OUTLINE_ERROR_CELLS = 1.1f;
// Smaller regions are merged, which leaves fewer polygons and no region of one cell in a door. With
// no limit an outline could get so long that Recast took seconds to triangulate it.
constexpr int MERGED_REGION_CELLS = 2048;
// Recast stops tracing an outline after 40,000 steps, two for each edge of a cell, and goes on with
// the part that it has. A tile full of narrow aisles gets that far, and a band of this many rows
// cannot.
constexpr int LONGEST_OUTLINE_EDGES = 19000;
constexpr int BAND_ROWS = 64;

// Where Recast has had to leave part of the ground out, it says so only in its log.
struct Witness : rcContext {
    bool has_heard_complaint = false;

    void doLog(rcLogCategory category, const char *message, int /*length*/) override
    {
        has_heard_complaint |= category != RC_LOG_PROGRESS && !std::strstr(message, "Expanding");
    }
};

// Recast drops a region of one cell. In the corner of a tile that may be the only link through a
// slanting door, so it gets a second cell.
void widen_lone_corners(uint8_t *cells, int side)
{
    for (int east : {1, -1}) {
        for (int north : {1, -1}) {
            int column = east > 0 ? TILE_BORDER_CELLS : side - 1 - TILE_BORDER_CELLS;
            int row = north > 0 ? TILE_BORDER_CELLS : side - 1 - TILE_BORDER_CELLS;
            int corner = row * side + column;
            if (cells[corner] && !cells[corner + north * side]) {
                cells[corner + east] = 1;
            }
        }
    }
}

rcCompactSpan span_at(const uint8_t *cells, int side, int column, int row)
{
    const uint8_t *cell = cells + row * side + column;
    const bool is_joined[] = {column > 0 && cell[-1], row + 1 < side && cell[side],
                              column + 1 < side && cell[1], row > 0 && cell[-side]};
    rcCompactSpan span = {};
    for (int direction = 0; direction < 4; direction++) {
        if (!is_joined[direction]) {
            rcSetCon(span, direction, RC_NOT_CONNECTED);
        }
    }
    return span;
}

// The ground is flat, so Recast's costliest stages, which find the floors of a solid model and the
// steps between them, can be left out.
struct FlatField : rcCompactHeightfield {
    std::vector<rcCompactCell> own_cells;
    std::vector<rcCompactSpan> own_spans;
    std::vector<unsigned char> own_areas;

    // No region reaches from one band of rows into the next.
    FlatField(const uint8_t *raster, int side, int band_rows)
        : own_cells(size_t(side) * side), own_spans(own_cells.size()), own_areas(own_cells.size())
    {
        width = height = side;
        cs = ch = 1;
        cells = own_cells.data();
        spans = own_spans.data();
        areas = own_areas.data();
        unsigned count = 0;
        for (int row = 0; row < side; row++) {
            int inner_row = std::min(row, side - 1 - TILE_BORDER_CELLS) - TILE_BORDER_CELLS;
            for (int column = 0; column < side; column++) {
                uint8_t is_free = raster[row * side + column];
                cells[row * side + column] = {count, is_free};
                if (is_free) {
                    areas[count] = RC_WALKABLE_AREA - inner_row / band_rows;
                    spans[count++] = span_at(raster, side, column, row);
                }
            }
        }
        spanCount = int(count);
    }

    // Recast would free what the vectors own.
    ~FlatField()
    {
        cells = nullptr;
        spans = nullptr;
        areas = nullptr;
    }
};

template <typename Item> Item *copy_of(const void *items, int count)
{
    Item *copy = MEMORY_NEW(Item, count);
    std::memcpy(copy, items, sizeof(Item) * count);
    return copy;
}

bool is_cut_short(const rcContour &outline)
{
    return outline.nrverts > LONGEST_OUTLINE_EDGES;
}

// Monotone regions never have holes or overlaps, and are the quickest to find.
bool build_in_bands(const uint8_t *cells, int side, int band_rows, Tile *tile)
{
    Witness witness;
    FlatField field(cells, side, band_rows);
    rcContourSet outlines;
    if (!rcBuildRegionsMonotone(&witness, field, TILE_BORDER_CELLS, 0, MERGED_REGION_CELLS) ||
        !rcBuildContours(&witness, field, OUTLINE_ERROR_CELLS, 0, outlines) ||
        std::any_of(outlines.conts, outlines.conts + outlines.nconts, is_cut_short)) {
        return false;
    }
    if (outlines.nconts == 0) {
        return true;
    }
    rcPolyMesh mesh;
    if (!rcBuildPolyMesh(&witness, outlines, TILE_POLYGON_SIDES, mesh) ||
        witness.has_heard_complaint) {
        return false;
    }
    *tile = {copy_of<TileVertex>(mesh.verts, mesh.nverts),
             copy_of<TilePolygon>(mesh.polys, mesh.npolys), uint32_t(mesh.nverts),
             uint32_t(mesh.npolys)};
    return true;
}

} // namespace

// Bands make more polygons, so they are the second choice.
bool tile_build(uint8_t *cells, uint32_t side, Tile *tile)
{
    *tile = {};
    widen_lone_corners(cells, int(side));
    return build_in_bands(cells, int(side), int(side), tile) ||
           build_in_bands(cells, int(side), BAND_ROWS, tile);
}

Tile tile_copy(const Tile *tile)
{
    if (tile->polygon_count == 0) {
        return {};
    }
    return {copy_of<TileVertex>(tile->vertices, int(tile->vertex_count)),
            copy_of<TilePolygon>(tile->polygons, int(tile->polygon_count)), tile->vertex_count,
            tile->polygon_count};
}

void tile_free(Tile *tile)
{
    std::free(tile->vertices);
    std::free(tile->polygons);
}
