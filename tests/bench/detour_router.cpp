#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "detour_router.h"

namespace
{

// Detour shares these bits of a reference between the tile and the polygon in it.
constexpr unsigned REFERENCE_BITS = 22;
constexpr int MOST_NODES = 65535;
constexpr int LONGEST_PATH = 4096;

void require(bool is_done)
{
    if (!is_done) {
        std::fputs("Detour cannot hold this map\n", stderr);
        std::exit(1);
    }
}

} // namespace

struct DetourRouter {
    float cell_m = 0;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtPolyRef path[LONGEST_PATH] = {};
    float corners[LONGEST_PATH][3] = {};
};

DetourRouter *detour_router_create(uint32_t tile_count, float tile_side_m, float cell_m)
{
    auto *router = new DetourRouter;
    router->cell_m = cell_m;
    int polygons = 1 << (REFERENCE_BITS - dtIlog2(dtNextPow2(tile_count)));
    dtNavMeshParams params = {{0, 0, 0}, tile_side_m, tile_side_m, int(tile_count), polygons};
    require(dtStatusSucceed(router->mesh.init(&params)) &&
            dtStatusSucceed(router->query.init(&router->mesh, MOST_NODES)));
    return router;
}

void detour_router_free(DetourRouter *router)
{
    delete router;
}

void detour_router_add(DetourRouter *router, const Tile *tile, uint32_t column, uint32_t row)
{
    if (tile->polygon_count == 0) {
        return;
    }
    std::vector<unsigned short> flags(tile->polygon_count, 1);
    std::vector<unsigned char> areas(tile->polygon_count, 0);
    float side_m = router->mesh.getParams()->tileWidth;

    dtNavMeshCreateParams params{};
    params.verts = &tile->vertices->x;
    params.vertCount = int(tile->vertex_count);
    params.polys = tile->polygons->vertices;
    params.polyCount = int(tile->polygon_count);
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = TILE_POLYGON_SIDES;
    params.tileX = int(column);
    params.tileY = int(row);
    dtVset(params.bmin, float(column) * side_m, 0, float(row) * side_m);
    dtVset(params.bmax, params.bmin[0] + side_m, 1, params.bmin[2] + side_m);
    params.walkableClimb = 1;
    params.cs = params.ch = router->cell_m;
    params.buildBvTree = true;

    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) &&
            dtStatusSucceed(router->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
}

float detour_router_length_m(DetourRouter *router, Vec2 from, Vec2 to)
{
    const float reach[] = {0.5f, 1, 0.5f};
    const float points[2][3] = {{from.x, 0, from.y}, {to.x, 0, to.y}};
    dtQueryFilter any;
    dtPolyRef ends[2] = {};
    for (int i = 0; i < 2; i++) {
        router->query.findNearestPoly(points[i], reach, &any, &ends[i], nullptr);
    }
    int count = 0;
    router->query.findPath(ends[0], ends[1], points[0], points[1], &any, router->path, &count,
                           LONGEST_PATH);
    if (count == 0 || router->path[count - 1] != ends[1]) {
        return INFINITY;
    }
    int corner_count = 0;
    router->query.findStraightPath(points[0], points[1], router->path, count, router->corners[0],
                                   nullptr, nullptr, &corner_count, LONGEST_PATH);
    float length_m = 0;
    for (int i = 1; i < corner_count; i++) {
        length_m += dtVdist(router->corners[i - 1], router->corners[i]);
    }
    return length_m;
}
