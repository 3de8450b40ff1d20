#include "space/mesh/navmesh.h"

#include "base/memory.h"
#include "space/mesh/raster.h"

#define SQUARE_M 4.0f

// A corner of a raster cell, counted from the ground's origin.
typedef struct {
    uint32_t x;
    uint32_t y;
} Node;

// The vertices of all tiles that lie on the lines between tiles.
typedef struct {
    uint32_t side_cells;
    IdArray keys; // ascending
} Seams;

static Node node_of(const Tiling *tiling, uint32_t square, uint32_t vertex)
{
    TileVertex local = tiling_tile(tiling, square)->vertices[vertex];
    return (Node){square % tiling->lattice.columns * tiling->side_cells + local.x,
                  square / tiling->lattice.columns * tiling->side_cells + local.y};
}

// Keys of one seam are consecutive. No coordinate of free ground needs more than 15 bits.
static uint32_t seam_key(Node node, bool is_level)
{
    return is_level ? 1U << 31 | node.y << 16 | node.x : node.x << 16 | node.y;
}

static Node seam_node(uint32_t key)
{
    uint32_t line = key >> 16 & INT16_MAX;
    uint32_t along = key & UINT16_MAX;
    return key >> 31 ? (Node){along, line} : (Node){line, along};
}

static Seams find_seams(const Tiling *tiling)
{
    Seams seams = {tiling->side_cells};
    for (uint32_t square = 0; square < lattice_count(tiling->lattice); square++) {
        for (uint32_t i = 0; i < tiling_tile(tiling, square)->vertex_count; i++) {
            Node node = node_of(tiling, square, i);
            if (node.x % seams.side_cells == 0) {
                ARRAY_PUSH(&seams.keys, seam_key(node, false));
            }
            if (node.y % seams.side_cells == 0) {
                ARRAY_PUSH(&seams.keys, seam_key(node, true));
            }
        }
    }
    array_sort_ids(&seams.keys);
    return seams;
}

static void add_edge(Navmesh *mesh, Node start)
{
    Vec2 point = vec2_scale((Vec2){(float)start.x, (float)start.y}, RASTER_CELL_M);
    ARRAY_PUSH(&mesh->edges,
               (MeshEdge){point, NONE, mesh->edges.count + 1, NONE, mesh->polygons.count});
}

// A side on a seam is cut at the other tile's vertices, so that each piece has at most one twin.
static void add_side(Navmesh *mesh, const Seams *seams, Node start, Node end)
{
    add_edge(mesh, start);
    bool is_level = start.y == end.y && start.y % seams->side_cells == 0;
    if (!is_level && (start.x != end.x || start.x % seams->side_cells != 0)) {
        return;
    }
    uint32_t last = seam_key(start, is_level);
    uint32_t end_key = seam_key(end, is_level);
    int step = end_key > last ? 1 : -1;
    const uint32_t *key =
        bsearch(&last, seams->keys.items, seams->keys.count, sizeof last, array_compare_ids);
    for (; *key != end_key; key += step) {
        if (*key != last) {
            last = *key;
            add_edge(mesh, seam_node(last));
        }
    }
}

static void add_tile(Navmesh *mesh, const Seams *seams, const Tiling *tiling, uint32_t square)
{
    const Tile *tile = tiling_tile(tiling, square);
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        const uint16_t *vertices = tile->polygons[i].vertices;
        uint32_t first = mesh->edges.count;
        Node start = node_of(tiling, square, vertices[0]);
        for (int nth = TILE_POLYGON_SIDES - 1; nth >= 0; nth--) {
            if (vertices[nth] != TILE_NO_VERTEX) {
                Node end = node_of(tiling, square, vertices[nth]);
                add_side(mesh, seams, start, end);
                start = end;
            }
        }
        mesh->edges.items[mesh->edges.count - 1].next = first;
        ARRAY_PUSH(&mesh->polygons, (MeshPolygon){first, NONE});
    }
}

// Twins have the same middle, so they meet in one bucket.
static void pair_edges(Navmesh *mesh)
{
    MeshEdge *edges = mesh->edges.items;
    uint32_t count = mesh->edges.count;
    uint32_t *newest = MEMORY_NEW(uint32_t, count); // by bucket; an edge plus one, or 0
    uint32_t *older = MEMORY_NEW(uint32_t, count);  // by edge, likewise
    for (uint32_t i = 0; i < count; i++) {
        Vec2 end = edges[edges[i].next].start;
        Vec2 sum = vec2_scale(vec2_add(edges[i].start, end), 1 / RASTER_CELL_M);
        Random hash = {(uint64_t)sum.x << 32 | (uint64_t)sum.y};
        uint32_t *head = &newest[random_below(&hash, count)];
        for (uint32_t link = *head; link && edges[i].twin == NONE; link = older[link - 1]) {
            MeshEdge *other = &edges[link - 1];
            if (other->twin == NONE && vec2_equals(other->start, end) &&
                vec2_equals(edges[other->next].start, edges[i].start)) {
                other->twin = i;
                edges[i].twin = link - 1;
            }
        }
        older[i] = *head;
        *head = i + 1;
    }
    free(newest);
    free(older);
}

// `wall` is the edge without a twin that ends at the vertex, or NULL in open ground.
static void add_vertex(Navmesh *mesh, uint32_t first, const MeshEdge *wall)
{
    MeshEdge *edges = mesh->edges.items;
    uint32_t id = mesh->vertices.count;
    ARRAY_PUSH(&mesh->vertices, (MeshVertex){.point = edges[first].start, .edge = first});
    uint32_t last = first;
    for (uint32_t edge = first; edge != NONE; edge = navmesh_turn(mesh, edge)) {
        edges[edge].vertex = id;
        last = edge;
    }
    if (wall) {
        MeshVertex *vertex = &mesh->vertices.items[id];
        vertex->first_wall = vec2_sub(wall->start, vertex->point);
        vertex->last_wall = vec2_sub(edges[edges[last].next].start, vertex->point);
        vertex->is_corner = navmesh_side(vertex->first_wall, vertex->last_wall) >= 0;
    }
}

static void find_vertices(Navmesh *mesh)
{
    ARRAY_EACH (const MeshEdge, edge, &mesh->edges) {
        if (edge->twin == NONE) {
            add_vertex(mesh, edge->next, edge);
        }
    }
    for (uint32_t i = 0; i < mesh->edges.count; i++) {
        if (mesh->edges.items[i].vertex == NONE) {
            add_vertex(mesh, i, NULL);
        }
    }
}

// Claims all that can be reached from a polygon, and lists each polygon in the squares under it.
static void add_region(Navmesh *mesh, uint32_t seed, Listings *listings)
{
    const MeshEdge *edges = mesh->edges.items;
    const Box nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Box region = nothing;
    IdArray pending = {0};
    ARRAY_PUSH(&pending, seed);
    while (pending.count > 0) {
        uint32_t id = pending.items[--pending.count];
        MeshPolygon *polygon = &mesh->polygons.items[id];
        if (polygon->region != NONE) {
            continue;
        }
        polygon->region = mesh->regions.count;
        Box bounds = nothing;
        uint32_t edge = polygon->edge;
        do {
            bounds = box_union(bounds, (Box){edges[edge].start, edges[edge].start});
            if (edges[edge].twin != NONE) {
                ARRAY_PUSH(&pending, edges[edges[edge].twin].polygon);
            }
            edge = edges[edge].next;
        } while (edge != polygon->edge);
        region = box_union(region, bounds);
        lattice_list(mesh->lattice, lattice_squares(mesh->lattice, bounds, 0), id, listings);
    }
    ARRAY_FREE(&pending);
    ARRAY_PUSH(&mesh->regions, region);
}

Navmesh navmesh_build(const Tiling *tiling)
{
    Lattice tiles = tiling->lattice;
    Vec2 size = vec2_scale((Vec2){(float)tiles.columns, (float)tiles.rows}, tiles.side_m);
    Navmesh mesh = {.lattice = lattice_over(size, SQUARE_M)};
    Seams seams = find_seams(tiling);
    for (uint32_t square = 0; square < lattice_count(tiles); square++) {
        add_tile(&mesh, &seams, tiling, square);
    }
    ARRAY_FREE(&seams.keys);
    pair_edges(&mesh);
    find_vertices(&mesh);

    Listings listings = {0};
    for (uint32_t i = 0; i < mesh.polygons.count; i++) {
        if (mesh.polygons.items[i].region == NONE) {
            add_region(&mesh, i, &listings);
        }
    }
    mesh.nearby = buckets_pack(&listings, lattice_count(mesh.lattice));
    return mesh;
}

void navmesh_free(Navmesh *mesh)
{
    ARRAY_FREE(&mesh->edges);
    ARRAY_FREE(&mesh->vertices);
    ARRAY_FREE(&mesh->polygons);
    ARRAY_FREE(&mesh->regions);
    buckets_free(&mesh->nearby);
}
