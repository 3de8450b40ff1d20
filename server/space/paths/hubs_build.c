#include "space/paths/hubs.h"

#include "base/frontier.h"
#include "base/memory.h"
#include "space/paths/pathfinder.h"

#define CLOSEST_SPACING_M 16.0f
#define SPACINGS_PER_SIDE 45.0f
#define SPOKE_SPACINGS 2.0f
#define SMALL_REGION_SPACINGS 3.0f
// A knight's move on the largest tiles.
#define AFAR_M 90.0f
// Dropping the links that save less than this makes the table much quicker to fill.
#define AS_GOOD_FACTOR 1.004f

enum {
    MOST_HUBS = 2048 // a table of 16 MB
};

typedef struct {
    const Navmesh *mesh;
    Hubs hubs;
    IdArray places;          // each hub's vertex
    Pathfinder **finders;    // one for each worker
    VertexDistances *around; // by hub
    // Walks between hubs that are near each other.
    Spokes links;
    IdArray link_starts;
} Build;

static bool needs_hubs(const Build *build, const MeshVertex *vertex)
{
    const Navmesh *mesh = build->mesh;
    uint32_t polygon = mesh->edges.items[vertex->edge].polygon;
    Box bounds = mesh->regions.items[mesh->polygons.items[polygon].region];
    return vec2_distance(bounds.low, bounds.high) > SMALL_REGION_SPACINGS * build->hubs.spacing_m;
}

// Makes a hub of each vertex that has none near it yet. Returns false if that takes too many.
static bool place_hubs(Build *build)
{
    const Navmesh *mesh = build->mesh;
    bool *is_served = MEMORY_NEW(bool, mesh->vertices.count);
    VertexDistances near = {0};
    build->places.count = 0;
    for (uint32_t i = 0; i < mesh->vertices.count && build->places.count <= MOST_HUBS; i++) {
        if (!is_served[i] && needs_hubs(build, &mesh->vertices.items[i])) {
            ARRAY_PUSH(&build->places, i);
            pathfinder_flood(build->finders[0], i, build->hubs.spacing_m, &near);
            ARRAY_EACH (const VertexDistance, reached, &near) {
                is_served[reached->vertex] = true;
            }
        }
    }
    ARRAY_FREE(&near);
    free(is_served);
    build->hubs.count = build->places.count;
    return build->hubs.count <= MOST_HUBS;
}

static void flood_around(void *context, uint32_t hub, uint32_t worker)
{
    Build *build = context;
    pathfinder_flood(build->finders[worker], build->places.items[hub],
                     SPOKE_SPACINGS * build->hubs.spacing_m, &build->around[hub]);
}

static void find_spokes(Build *build, Workers *workers)
{
    Hubs *hubs = &build->hubs;
    build->around = MEMORY_NEW(VertexDistances, hubs->count);
    workers_run(workers, flood_around, build, hubs->count);

    Listings listings = {0};
    Spokes spokes = {0};
    for (uint32_t hub = 0; hub < hubs->count; hub++) {
        ARRAY_EACH (const VertexDistance, reached, &build->around[hub]) {
            ARRAY_PUSH(&listings, (Listing){reached->vertex, spokes.count});
            ARRAY_PUSH(&spokes, (Spoke){hub, reached->length_m});
        }
        ARRAY_FREE(&build->around[hub]);
    }
    Buckets by_vertex = buckets_pack(&listings, build->mesh->vertices.count);
    hubs->spoke_starts = by_vertex.starts;
    hubs->spokes = MEMORY_NEW(Spoke, spokes.count);
    for (uint32_t i = 0; i < spokes.count; i++) {
        hubs->spokes[i] = spokes.items[by_vertex.ids[i]];
    }
    free(by_vertex.ids);
    ARRAY_FREE(&spokes);
    free(build->around);
}

// Enters in the table the walks from the hubs of one vertex to those of another.
static void join_spokes(Hubs *hubs, uint32_t from, uint32_t to, float apart_m)
{
    for (uint32_t i = hubs->spoke_starts[from]; i < hubs->spoke_starts[from + 1]; i++) {
        Spoke first = hubs->spokes[i];
        float *row_m = hubs->between_m + first.hub * hubs->count;
        for (uint32_t k = hubs->spoke_starts[to]; k < hubs->spoke_starts[to + 1]; k++) {
            Spoke last = hubs->spokes[k];
            row_m[last.hub] = min_float(row_m[last.hub], first.length_m + apart_m + last.length_m);
        }
    }
}

// Hubs are joined across every edge of the mesh, so that they are connected wherever the mesh is.
static void join_neighbours(Hubs *hubs, const Navmesh *mesh)
{
    for (uint32_t i = 0; i < hubs->count * hubs->count; i++) {
        hubs->between_m[i] = INFINITY;
    }
    ARRAY_EACH (const MeshEdge, edge, &mesh->edges) {
        const MeshEdge *next = &mesh->edges.items[edge->next];
        join_spokes(hubs, edge->vertex, next->vertex, vec2_distance(edge->start, next->start));
    }
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        join_spokes(hubs, i, i, 0);
    }
}

// Open ground has vertices only at the corners of its tiles, and a walk along their sides is up to
// 41% too long. This enters the walks straight across.
static void look_afar(void *context, uint32_t hub, uint32_t worker)
{
    Build *build = context;
    Hubs *hubs = &build->hubs;
    float *row_m = hubs->between_m + hub * hubs->count;
    VertexDistances found = {0};
    pathfinder_flood(build->finders[worker], build->places.items[hub], AFAR_M, &found);
    ARRAY_EACH (const VertexDistance, reached, &found) {
        const uint32_t *starts = &hubs->spoke_starts[reached->vertex];
        for (uint32_t i = starts[0]; i < starts[1]; i++) {
            Spoke last = hubs->spokes[i];
            row_m[last.hub] = min_float(row_m[last.hub], reached->length_m + last.length_m);
        }
    }
    ARRAY_FREE(&found);
}

// Whether two shorter links do as well as this one.
static bool is_redundant(const Hubs *hubs, const Spokes *links, Spoke link)
{
    ARRAY_EACH (const Spoke, first, links) {
        float second_m = hubs->between_m[first->hub * hubs->count + link.hub];
        if (max_float(first->length_m, second_m) < link.length_m &&
            first->length_m + second_m <= AS_GOOD_FACTOR * link.length_m) {
            return true;
        }
    }
    return false;
}

static void find_links(Build *build)
{
    const Hubs *hubs = &build->hubs;
    Spokes joined = {0};
    ARRAY_PUSH(&build->link_starts, 0);
    for (uint32_t from = 0; from < hubs->count; from++) {
        joined.count = 0;
        for (uint32_t to = 0; to < hubs->count; to++) {
            float length_m = hubs->between_m[from * hubs->count + to];
            if (to != from && length_m < INFINITY) {
                ARRAY_PUSH(&joined, (Spoke){to, length_m});
            }
        }
        ARRAY_EACH (const Spoke, link, &joined) {
            if (!is_redundant(hubs, &joined, *link)) {
                ARRAY_PUSH(&build->links, *link);
            }
        }
        ARRAY_PUSH(&build->link_starts, build->links.count);
    }
    ARRAY_FREE(&joined);
}

// Dijkstra's search over the links.
static void fill_row(void *context, uint32_t from, uint32_t worker)
{
    (void)worker;
    const Build *build = context;
    const uint32_t *starts = build->link_starts.items;
    float *row_m = build->hubs.between_m + from * build->hubs.count;
    bool is_settled[MOST_HUBS] = {0};
    Frontier frontier = {0};
    for (uint32_t to = 0; to < build->hubs.count; to++) {
        row_m[to] = to == from ? 0 : INFINITY;
    }
    frontier_push(&frontier, 0, from);
    while (frontier.count > 0) {
        uint32_t hub = frontier_pop(&frontier);
        if (is_settled[hub]) {
            continue;
        }
        is_settled[hub] = true;
        for (uint32_t i = starts[hub]; i < starts[hub + 1]; i++) {
            Spoke link = build->links.items[i];
            float length_m = row_m[hub] + link.length_m;
            if (length_m < row_m[link.hub]) {
                row_m[link.hub] = length_m;
                frontier_push(&frontier, length_m, link.hub);
            }
        }
    }
    ARRAY_FREE(&frontier);
}

Hubs hubs_build(const Navmesh *mesh, Workers *workers)
{
    Pathfinder *finders[LIMIT_THREADS];
    for (uint32_t i = 0; i < workers_count(workers); i++) {
        finders[i] = pathfinder_create(mesh, NULL);
    }
    Build build = {.mesh = mesh, .finders = finders};
    Hubs *hubs = &build.hubs;
    float side_m = sqrtf((float)lattice_count(mesh->lattice)) * mesh->lattice.side_m;
    hubs->spacing_m = max_float(side_m / SPACINGS_PER_SIDE, CLOSEST_SPACING_M);
    // Walks in a maze are far longer than its size suggests.
    while (!place_hubs(&build)) {
        hubs->spacing_m *= 1.5f;
    }
    find_spokes(&build, workers);
    hubs->between_m = MEMORY_NEW(float, hubs->count * hubs->count);
    join_neighbours(hubs, mesh);
    workers_run(workers, look_afar, &build, hubs->count);
    find_links(&build);
    workers_run(workers, fill_row, &build, hubs->count);

    for (uint32_t i = 0; i < workers_count(workers); i++) {
        pathfinder_free(finders[i]);
    }
    ARRAY_FREE(&build.places);
    ARRAY_FREE(&build.links);
    ARRAY_FREE(&build.link_starts);
    return *hubs;
}

void hubs_free(Hubs *hubs)
{
    free(hubs->between_m);
    free(hubs->spokes);
    free(hubs->spoke_starts);
}
