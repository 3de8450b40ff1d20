#include "space/mesh/navmesh.h"

#define FIRST_REACH_M 1.0f

typedef struct {
    const Navmesh *mesh;
    Vec2 point;
    SpotFilter filter;
    float nearest_m;
    MeshSpot nearest;
} Search;

static bool holds(const Navmesh *mesh, uint32_t polygon, Vec2 point)
{
    const MeshEdge *edges = mesh->edges.items;
    uint32_t first = mesh->polygons.items[polygon].edge;
    uint32_t edge = first;
    bool has_area = false;
    do {
        Vec2 start = edges[edge].start;
        edge = edges[edge].next;
        double side = navmesh_side(vec2_sub(edges[edge].start, start), vec2_sub(point, start));
        if (side < 0) {
            return false;
        }
        has_area |= side > 0;
    } while (edge != first);
    return has_area;
}

static void try_spot(Search *search, uint32_t polygon, Vec2 point)
{
    SpotFilter filter = search->filter;
    float distance_m = vec2_distance(search->point, point);
    if (distance_m < search->nearest_m &&
        (!filter.accepts || filter.accepts(filter.context, point))) {
        search->nearest_m = distance_m;
        search->nearest = (MeshSpot){point, polygon, search->mesh->polygons.items[polygon].region};
    }
}

// From outside the mesh, the nearest spot is on a wall.
static void try_walls(Search *search, uint32_t polygon)
{
    const MeshEdge *edges = search->mesh->edges.items;
    uint32_t first = search->mesh->polygons.items[polygon].edge;
    const MeshEdge *edge = &edges[first];
    do {
        if (edge->twin == NONE) {
            Vec2 along = vec2_sub(edges[edge->next].start, edge->start);
            float part =
                vec2_dot(vec2_sub(search->point, edge->start), along) / vec2_dot(along, along);
            try_spot(search, polygon, vec2_along(edge->start, along, clamp_float(part, 0, 1)));
        }
    } while (edge++->next != first);
}

static bool is_in_region(const Search *search, uint32_t polygon)
{
    uint32_t region = search->filter.region;
    return region == NONE || search->mesh->polygons.items[polygon].region == region;
}

static Squares squares_within(const Search *search, float reach_m)
{
    const Navmesh *mesh = search->mesh;
    Squares near = lattice_squares(mesh->lattice, (Box){search->point, search->point}, reach_m);
    if (search->filter.region == NONE) {
        return near;
    }
    Squares region = lattice_squares(mesh->lattice, mesh->regions.items[search->filter.region], 0);
    return (Squares){max_u32(near.west, region.west), max_u32(near.south, region.south),
                     min_u32(near.east, region.east), min_u32(near.north, region.north)};
}

static Bucket polygons_in(const Navmesh *mesh, uint32_t column, uint32_t row)
{
    return buckets_get(&mesh->nearby, row * mesh->lattice.columns + column);
}

static void try_polygons(Search *search, Bucket polygons)
{
    for (uint32_t i = 0; i < polygons.count; i++) {
        if (is_in_region(search, polygons.items[i])) {
            try_walls(search, polygons.items[i]);
        }
    }
}

static void try_within(Search *search, float reach_m)
{
    Squares squares = squares_within(search, reach_m);
    for (uint32_t row = squares.south; row <= squares.north; row++) {
        for (uint32_t column = squares.west; column <= squares.east; column++) {
            try_polygons(search, polygons_in(search->mesh, column, row));
        }
    }
}

bool navmesh_nearest(const Navmesh *mesh, Vec2 point, float within_m, SpotFilter filter,
                     MeshSpot *found)
{
    Search search = {mesh, point, filter, within_m, {.polygon = NONE}};
    Squares square = lattice_squares(mesh->lattice, (Box){point, point}, 0);
    Bucket polygons = polygons_in(mesh, square.west, square.south);
    for (uint32_t i = 0; i < polygons.count && search.nearest_m > 0; i++) {
        if (is_in_region(&search, polygons.items[i]) && holds(mesh, polygons.items[i], point)) {
            try_spot(&search, polygons.items[i], point);
        }
    }
    for (float reach_m = 0; reach_m < search.nearest_m;) {
        reach_m = min_float(max_float(2 * reach_m, FIRST_REACH_M), search.nearest_m);
        try_within(&search, reach_m);
    }
    *found = search.nearest;
    return found->polygon != NONE;
}
