#include "space/navmesh_parts.hpp"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

namespace
{

constexpr int SMALLEST_TILE_CELLS = 128;
constexpr int LARGEST_TILE_CELLS = 1024;
// Recast looks this far into the next tile to find the edges that lead there.
constexpr int BORDER_CELLS = 2;
// Enough to straighten the steps of a slanting wall, and too little to reach the wall itself.
constexpr float OUTLINE_ERROR_CELLS = 1.1f;
// Detour shares these bits of a reference between the tile and the polygon in it.
constexpr unsigned REFERENCE_BITS = 22;
constexpr unsigned FEWEST_POLYGON_BITS = 8;
// The ground is flat, but Recast wants to know the head room, in cells.
constexpr int HEAD_ROOM_CELLS = 3;
constexpr unsigned short WALKABLE_FLAG = 1;
// In a Recast polygon's list of neighbours: the edge is on a side of the tile.
constexpr unsigned short TILE_SIDE = 0x8000;

using Obstacles = std::vector<const Polygon *>;

struct Tiling {
    int side_cells;
    int columns;
    int rows;

    Tiling(Vec2 size, int cells)
        : side_cells(cells), columns(int(std::ceil(size.x / side_m()))),
          rows(int(std::ceil(size.y / side_m())))
    {
    }

    float side_m() const
    {
        return float(side_cells) * RASTER_CELL_M;
    }

    int line_of(float metres, int lines) const
    {
        return int(clamp_float(metres / side_m(), 0, float(lines - 1)));
    }

    unsigned polygon_bits() const
    {
        return REFERENCE_BITS - dtIlog2(dtNextPow2(unsigned(columns * rows)));
    }
};

struct Tile {
    int column;
    int row;
    int side_cells;

    Vec2 low(int border_cells) const
    {
        return {float(column * side_cells - border_cells) * RASTER_CELL_M,
                float(row * side_cells - border_cells) * RASTER_CELL_M};
    }
};

// Polygons in Recast's layout: the vertices of each, then its neighbours.
struct TilePolygons {
    const unsigned short *vertices;
    int vertex_count;
    const unsigned short *polygons;
    int polygon_count;
};

std::vector<Obstacles> obstacles_by_tile(const Ground &ground, const Tiling &tiling)
{
    constexpr float margin_m = RASTER_CLEARANCE_M + (BORDER_CELLS + 1) * RASTER_CELL_M;
    std::vector<Obstacles> tiles(size_t(tiling.columns) * tiling.rows);
    for (uint32_t i = 0; i < ground.obstacle_count; i++) {
        const Polygon *polygon = &ground.obstacles[i].polygon;
        Box box = polygon->bounds;
        int last_row = tiling.line_of(box.high.y + margin_m, tiling.rows);
        int first_column = tiling.line_of(box.low.x - margin_m, tiling.columns);
        int last_column = tiling.line_of(box.high.x + margin_m, tiling.columns);
        for (int row = tiling.line_of(box.low.y - margin_m, tiling.rows); row <= last_row; row++) {
            for (int column = first_column; column <= last_column; column++) {
                tiles[size_t(row) * tiling.columns + column].push_back(polygon);
            }
        }
    }
    return tiles;
}

bool add_polygons(dtNavMesh &detour, Tile tile, TilePolygons shape)
{
    if (shape.polygon_count == 0) {
        return true;
    }
    if (shape.polygon_count > detour.getParams()->maxPolys) {
        return false;
    }
    std::vector<unsigned short> flags(shape.polygon_count, WALKABLE_FLAG);
    std::vector<unsigned char> areas(shape.polygon_count, 0);
    Vec2 low = tile.low(0);
    float side_m = float(tile.side_cells) * RASTER_CELL_M;

    dtNavMeshCreateParams params{};
    params.verts = shape.vertices;
    params.vertCount = shape.vertex_count;
    params.polys = shape.polygons;
    params.polyCount = shape.polygon_count;
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = DT_VERTS_PER_POLYGON;
    params.tileX = tile.column;
    params.tileY = tile.row;
    dtVset(params.bmin, low.x, 0, low.y);
    dtVset(params.bmax, low.x + side_m, 1, low.y + side_m);
    params.walkableClimb = 1;
    params.cs = RASTER_CELL_M;
    params.ch = RASTER_CELL_M;
    params.buildBvTree = true;

    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) {
        return false;
    }
    if (dtStatusFailed(detour.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data);
        return false;
    }
    return true;
}

// Along one axis, the tile's first cell that is clear of the ground's edges, and one past its last.
std::array<unsigned short, 2> clear_cells(float ground_m, int line, int side_cells)
{
    int first = int(std::ceil(RASTER_CLEARANCE_M / RASTER_CELL_M - 0.5f));
    int end = int(std::floor((ground_m - RASTER_CLEARANCE_M) / RASTER_CELL_M + 0.5f));
    auto in_tile = [&](int cell) {
        return static_cast<unsigned short>(std::clamp(cell - line * side_cells, 0, side_cells));
    };
    return {in_tile(first), in_tile(end)};
}

// A tile without obstacles is one rectangle.
bool add_open_tile(dtNavMesh &detour, Tile tile, Vec2 ground_size)
{
    auto [west, east] = clear_cells(ground_size.x, tile.column, tile.side_cells);
    auto [south, north] = clear_cells(ground_size.y, tile.row, tile.side_cells);
    if (west >= east || south >= north) {
        return true;
    }
    const unsigned short vertices[] = {west, 0, south, west, 0, north,
                                       east, 0, north, east, 0, south};
    const bool is_on_side[] = {west == 0, north == tile.side_cells, east == tile.side_cells,
                               south == 0};
    std::array<unsigned short, size_t{2} * DT_VERTS_PER_POLYGON> polygon{};
    polygon.fill(RC_MESH_NULL_IDX);
    for (unsigned short edge = 0; edge < 4; edge++) {
        polygon[edge] = edge;
        if (is_on_side[edge]) {
            polygon[DT_VERTS_PER_POLYGON + edge] = TILE_SIDE | edge;
        }
    }
    return add_polygons(detour, tile, {vertices, 4, polygon.data(), 1});
}

// Recast drops a region of one cell. In the corner of a tile that may be the only link through a
// slanting door, so it gets a second cell.
void widen_lone_corners(std::vector<uint8_t> &cells, int side)
{
    for (int east : {1, -1}) {
        for (int north : {1, -1}) {
            int column = east > 0 ? BORDER_CELLS : side - 1 - BORDER_CELLS;
            int row = north > 0 ? BORDER_CELLS : side - 1 - BORDER_CELLS;
            int corner = row * side + column;
            if (cells[corner] && !cells[corner + north * side]) {
                cells[corner + east] = 1;
            }
        }
    }
}

bool rasterise(rcContext &context, const Walls &walls, RasterSquare square,
               rcCompactHeightfield &compact)
{
    int side = int(square.side);
    std::vector<uint8_t> cells(size_t(side) * side);
    raster_fill(&walls, square, cells.data());
    widen_lone_corners(cells, side);

    float side_m = float(side) * RASTER_CELL_M;
    const float low[] = {square.low.x, 0, square.low.y};
    const float high[] = {square.low.x + side_m, 1, square.low.y + side_m};
    rcHeightfield field;
    if (!rcCreateHeightfield(&context, field, side, side, low, high, RASTER_CELL_M,
                             RASTER_CELL_M)) {
        return false;
    }
    for (int i = 0; i < side * side; i++) {
        if (cells[i] &&
            !rcAddSpan(&context, field, i % side, i / side, 0, 0, RC_WALKABLE_AREA, 0)) {
            return false;
        }
    }
    return rcBuildCompactHeightfield(&context, HEAD_ROOM_CELLS, 0, field, compact);
}

// Monotone regions never have holes or overlaps, and are the quickest to find. Merging all that can
// be merged leaves fewer polygons, and no region of one cell in a door.
bool add_obstructed_tile(dtNavMesh &detour, Tile tile, const Walls &walls,
                         const Obstacles &obstacles)
{
    RasterSquare square = {tile.low(BORDER_CELLS), uint32_t(tile.side_cells + 2 * BORDER_CELLS),
                           obstacles.data(), uint32_t(obstacles.size())};
    rcContext context(false);
    rcCompactHeightfield compact;
    rcContourSet outlines;
    rcPolyMesh mesh;
    return rasterise(context, walls, square, compact) &&
           rcBuildRegionsMonotone(&context, compact, BORDER_CELLS, 0, INT_MAX) &&
           rcBuildContours(&context, compact, OUTLINE_ERROR_CELLS, 0, outlines) &&
           (outlines.nconts == 0 ||
            (rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, mesh) &&
             add_polygons(detour, tile, {mesh.verts, mesh.nverts, mesh.polys, mesh.npolys})));
}

bool add_tiles(dtNavMesh &detour, const Walls &walls, const Tiling &tiling)
{
    dtNavMeshParams params{};
    params.tileWidth = tiling.side_m();
    params.tileHeight = tiling.side_m();
    params.maxTiles = tiling.columns * tiling.rows;
    params.maxPolys = 1 << tiling.polygon_bits();
    if (tiling.polygon_bits() < FEWEST_POLYGON_BITS || dtStatusFailed(detour.init(&params))) {
        return false;
    }
    std::vector<Obstacles> obstacles = obstacles_by_tile(*walls.ground, tiling);
    for (int i = 0; i < params.maxTiles; i++) {
        Tile tile = {i % tiling.columns, i / tiling.columns, tiling.side_cells};
        bool is_added = obstacles[i].empty()
                            ? add_open_tile(detour, tile, walls.ground->size)
                            : add_obstructed_tile(detour, tile, walls, obstacles[i]);
        if (!is_added) {
            return false;
        }
    }
    return true;
}

std::vector<dtPolyRef> number_polygons(Navmesh &mesh)
{
    const dtNavMesh &detour = mesh.detour;
    std::vector<dtPolyRef> polygons;
    for (int i = 0; i < detour.getMaxTiles(); i++) {
        const dtMeshTile *tile = detour.getTile(i);
        mesh.tile_starts.push_back(uint32_t(polygons.size()));
        for (int nth = 0; tile->header && nth < tile->header->polyCount; nth++) {
            polygons.push_back(detour.getPolyRefBase(tile) | dtPolyRef(nth));
        }
    }
    return polygons;
}

void label_regions(Navmesh &mesh)
{
    std::vector<dtPolyRef> polygons = number_polygons(mesh);
    mesh.regions.assign(polygons.size(), NONE);
    std::vector<dtPolyRef> pending;
    for (uint32_t region = 0; region < polygons.size(); region++) {
        pending.push_back(polygons[region]);
        while (!pending.empty()) {
            dtPolyRef polygon = pending.back();
            pending.pop_back();
            uint32_t &label = mesh.regions[mesh.number(polygon)];
            if (label == NONE) {
                label = region;
                mesh.each_neighbour(polygon,
                                    [&](dtPolyRef next, Vec2, Vec2) { pending.push_back(next); });
            }
        }
    }
}

} // namespace

// Small tiles spare most of the ground from being rasterised, but leave each tile fewer bits for
// its polygons. So tiles grow until the ground fits.
Navmesh *navmesh_build(const Walls *walls, const char **why)
{
    for (int cells = SMALLEST_TILE_CELLS; cells <= LARGEST_TILE_CELLS; cells *= 2) {
        auto mesh = std::make_unique<Navmesh>();
        if (!add_tiles(mesh->detour, *walls, Tiling(walls->ground->size, cells))) {
            continue;
        }
        label_regions(*mesh);
        if (mesh->regions.empty()) {
            *why = "there is no room on the ground for anyone to stand";
            return nullptr;
        }
        return mesh.release();
    }
    *why = "the obstacles are too intricate for a ground of this size";
    return nullptr;
}

void navmesh_free(Navmesh *mesh)
{
    delete mesh;
}
