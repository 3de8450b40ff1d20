#include "space/navmesh_parts.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

namespace
{

// Detour's own search is not used, so it needs next to no nodes.
constexpr int DETOUR_NODES = 16;

// The best way found so far into one polygon.
struct Visit {
    uint64_t search = 0; // the rest is stale unless this is the present search
    dtPolyRef previous = 0;
    Vec2 entry = {0, 0};
    float walked_m = 0;
    bool is_closed = false;
};

// The estimate of the whole walk, then the polygon: no two are equal, so the order is fixed.
using Candidate = std::pair<float, dtPolyRef>;

std::array<float, 3> to_detour(Vec2 point)
{
    return {point.x, 0, point.y};
}

} // namespace

struct NavmeshQuery {
    const Navmesh *mesh = nullptr;
    dtNavMeshQuery detour;
    uint64_t search = 0;
    std::vector<Visit> visits; // by polygon number
    std::vector<Candidate> open;
    std::vector<dtPolyRef> corridor;
    std::vector<float> detour_corners;
    std::vector<Vec2> corners;

    Visit &visit(dtPolyRef polygon)
    {
        return visits[mesh->number(polygon)];
    }
};

namespace
{

struct NearestSearch : dtPolyQuery {
    const NavmeshQuery *query = nullptr;
    Vec2 point = {0, 0};
    SpotFilter filter = {};
    float nearest_m = 0;
    MeshSpot nearest = {};

    void process(const dtMeshTile * /*tile*/, dtPoly ** /*polys*/, dtPolyRef *polygons,
                 int count) override
    {
        for (int i = 0; i < count; i++) {
            float closest[3];
            query->detour.closestPointOnPolyBoundary(polygons[i], to_detour(point).data(), closest);
            MeshSpot spot = {{closest[0], closest[2]},
                             polygons[i],
                             query->mesh->regions[query->mesh->number(polygons[i])]};
            float distance_m = vec2_distance(point, spot.point);
            if (distance_m < nearest_m && filter.accepts(filter.context, spot)) {
                nearest_m = distance_m;
                nearest = spot;
            }
        }
    }
};

// The point of the edge from `a` to `b` through which the way from `from` to `to` is shortest.
Vec2 best_crossing(Vec2 a, Vec2 b, Vec2 from, Vec2 to)
{
    Vec2 edge = vec2_sub(b, a);
    Vec2 start = vec2_sub(from, a);
    Vec2 end = vec2_sub(to, a);
    float start_aside = std::fabs(vec2_cross(edge, start));
    float both_aside = start_aside + std::fabs(vec2_cross(edge, end));
    Vec2 meeting =
        vec2_along(start, vec2_sub(end, start), both_aside > 0 ? start_aside / both_aside : 0);
    return vec2_along(a, edge, clamp_float(vec2_dot(meeting, edge) / vec2_dot(edge, edge), 0, 1));
}

void offer(NavmeshQuery &query, dtPolyRef polygon, const Visit &way, Vec2 goal)
{
    Visit &known = query.visit(polygon);
    float estimate_m = way.walked_m + vec2_distance(way.entry, goal);
    if (known.search == query.search &&
        (known.is_closed || known.walked_m + vec2_distance(known.entry, goal) <= estimate_m)) {
        return;
    }
    known = way;
    query.open.emplace_back(estimate_m, polygon);
    std::push_heap(query.open.begin(), query.open.end(), std::greater<>());
}

// A* over the polygons. Detour's findPath gives up after 65,535 of them, and measures between the
// middles of edges, which misleads it where polygons are as large as a tile.
bool search(NavmeshQuery &query, MeshSpot from, MeshSpot to)
{
    query.search++;
    query.open.clear();
    offer(query, from.polygon, {query.search, 0, from.point, 0, false}, to.point);
    while (!query.open.empty()) {
        std::pop_heap(query.open.begin(), query.open.end(), std::greater<>());
        dtPolyRef polygon = query.open.back().second;
        query.open.pop_back();
        if (polygon == to.polygon) {
            return true;
        }
        Visit &here = query.visit(polygon);
        if (here.is_closed) {
            continue;
        }
        here.is_closed = true;
        query.mesh->each_neighbour(polygon, [&](dtPolyRef next, Vec2 a, Vec2 b) {
            Vec2 entry = best_crossing(a, b, here.entry, to.point);
            float walked_m = here.walked_m + vec2_distance(here.entry, entry);
            offer(query, next, {query.search, polygon, entry, walked_m, false}, to.point);
        });
    }
    return false;
}

} // namespace

NavmeshQuery *navmesh_query_create(const Navmesh *mesh)
{
    auto *query = new NavmeshQuery;
    query->mesh = mesh;
    query->visits.resize(mesh->regions.size());
    if (dtStatusFailed(query->detour.init(&mesh->detour, DETOUR_NODES))) {
        std::abort(); // out of memory
    }
    return query;
}

void navmesh_query_free(NavmeshQuery *query)
{
    delete query;
}

bool navmesh_nearest(NavmeshQuery *query, Vec2 point, float within_m, SpotFilter filter,
                     MeshSpot *found)
{
    NearestSearch search;
    search.query = query;
    search.point = point;
    search.filter = filter;
    search.nearest_m = within_m;
    const float reach[] = {within_m, 1, within_m};
    dtQueryFilter any;
    query->detour.queryPolygons(to_detour(point).data(), reach, &any, &search);
    *found = search.nearest;
    return search.nearest.polygon != 0;
}

Corners navmesh_route(NavmeshQuery *query, MeshSpot from, MeshSpot to)
{
    if (from.region != to.region || !search(*query, from, to)) {
        return {nullptr, 0};
    }
    query->corridor.clear();
    for (dtPolyRef polygon = to.polygon; polygon; polygon = query->visit(polygon).previous) {
        query->corridor.push_back(polygon);
    }
    std::reverse(query->corridor.begin(), query->corridor.end());

    int length = int(query->corridor.size());
    int most = length + 2;
    int count = 0;
    query->detour_corners.resize(size_t{3} * most);
    query->detour.findStraightPath(to_detour(from.point).data(), to_detour(to.point).data(),
                                   query->corridor.data(), length, query->detour_corners.data(),
                                   nullptr, nullptr, &count, most);
    query->corners.clear();
    for (int i = 1; i + 1 < count; i++) {
        const float *xyz = &query->detour_corners[size_t{3} * i];
        query->corners.push_back({xyz[0], xyz[2]});
    }
    query->corners.push_back(to.point);
    return {query->corners.data(), uint32_t(query->corners.size())};
}
