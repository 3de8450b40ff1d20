#include "space/mesh/tiling.h"

#include "base/memory.h"
#include "space/mesh/tile_size.h"

#include <stdatomic.h>

#define BORDER_M (TILE_BORDER_CELLS * RASTER_CELL_M)

typedef struct {
    XXH128_hash_t hash; // of the raster
    uint32_t square;
} Fingerprint;

typedef struct {
    const Ground *ground;
    const Tiling *earlier; // or NULL
    Tiling *tiling;
    uint64_t *shapes;  // by obstacle
    Buckets obstacles; // by square
    uint32_t raster_side;
    uint8_t *rasters; // one for each worker
    Fingerprint *fingerprints;
    uint32_t *examples; // a square of each kind
    atomic_uint built_count;
    atomic_bool has_failed;
} Build;

static Buckets obstacles_by_square(const Ground *ground, Lattice lattice)
{
    Listings listings = {0};
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        Box bounds = ground->obstacles[i].polygon.bounds;
        lattice_list(lattice, lattice_squares(lattice, bounds, RASTER_CLEARANCE_M + BORDER_M), i,
                     &listings);
    }
    return buckets_pack(&listings, lattice_count(lattice));
}

static size_t raster_bytes(const Build *build)
{
    return (size_t)build->raster_side * build->raster_side;
}

RasterSquare tiling_raster(const Tiling *tiling, uint32_t square, Bucket obstacles)
{
    uint32_t row = square / tiling->lattice.columns;
    Vec2 place = {(float)(square % tiling->lattice.columns), (float)row};
    return (RasterSquare){vec2_along((Vec2){-BORDER_M, -BORDER_M}, place, tiling->lattice.side_m),
                          tiling->side_cells + 2 * TILE_BORDER_CELLS, obstacles};
}

static uint8_t *rasterise(const Build *build, uint32_t square, uint32_t worker)
{
    RasterSquare raster =
        tiling_raster(build->tiling, square, buckets_get(&build->obstacles, square));
    uint8_t *cells = build->rasters + worker * raster_bytes(build);
    raster_fill(build->ground, raster, cells);
    return cells;
}

// The order of the obstacles does not matter.
static uint64_t sign_square(const Build *build, uint32_t square)
{
    uint64_t signature = XXH3_64bits_withSeed(&build->ground->size, sizeof build->ground->size,
                                              build->tiling->side_cells);
    Bucket obstacles = buckets_get(&build->obstacles, square);
    for (uint32_t i = 0; i < obstacles.count; i++) {
        signature += build->shapes[obstacles.items[i]];
    }
    return signature;
}

// A raster costs a small part of a tile, and is all that the tile depends on.
static void take_fingerprint(void *context, uint32_t square, uint32_t worker)
{
    Build *build = context;
    const Tiling *earlier = build->earlier;
    uint64_t signature = build->tiling->signatures[square] = sign_square(build, square);
    bool is_untouched = earlier && square < lattice_count(earlier->lattice) &&
                        earlier->signatures[square] == signature;
    XXH128_hash_t hash = is_untouched
                             ? earlier->hashes[earlier->kinds[square]]
                             : XXH3_128bits(rasterise(build, square, worker), raster_bytes(build));
    build->fingerprints[square] = (Fingerprint){hash, square};
}

static void sort_into_kinds(Build *build, uint32_t count)
{
    Tiling *tiling = build->tiling;
    // The hash comes first in a fingerprint.
    qsort(build->fingerprints, count, sizeof(Fingerprint), XXH128_cmp);
    for (uint32_t i = 0; i < count; i++) {
        const Fingerprint *print = &build->fingerprints[i];
        if (i == 0 || !XXH128_isEqual(print->hash, print[-1].hash)) {
            tiling->hashes[tiling->tile_count] = print->hash;
            build->examples[tiling->tile_count++] = print->square;
        }
        tiling->kinds[print->square] = tiling->tile_count - 1;
    }
}

static void build_kind(void *context, uint32_t kind, uint32_t worker)
{
    Build *build = context;
    const Tiling *earlier = build->earlier;
    const XXH128_hash_t *known = earlier ? bsearch(&build->tiling->hashes[kind], earlier->hashes,
                                                   earlier->tile_count, sizeof *known, XXH128_cmp)
                                         : NULL;
    if (known) {
        build->tiling->tiles[kind] = tile_copy(&earlier->tiles[known - earlier->hashes]);
        return;
    }
    build->built_count++;
    uint8_t *cells = rasterise(build, build->examples[kind], worker);
    if (!tile_build(cells, build->raster_side, &build->tiling->tiles[kind])) {
        build->has_failed = true;
    }
}

static Tiling lay_out(const Ground *ground)
{
    uint32_t side_cells = tile_size_choose(ground);
    Lattice lattice = lattice_over(ground->size, (float)side_cells * RASTER_CELL_M);
    uint32_t count = lattice_count(lattice);
    return (Tiling){
        .lattice = lattice,
        .side_cells = side_cells,
        .kinds = MEMORY_NEW(uint32_t, count),
        .signatures = MEMORY_NEW(uint64_t, count),
        .tiles = MEMORY_NEW(Tile, count),
        .hashes = MEMORY_NEW(XXH128_hash_t, count),
    };
}

bool tiling_build(const Ground *ground, const Tiling *earlier, Workers *workers, Tiling *tiling)
{
    *tiling = lay_out(ground);
    uint32_t count = lattice_count(tiling->lattice);
    Build build = {
        .ground = ground,
        .earlier = earlier,
        .tiling = tiling,
        .shapes = MEMORY_NEW(uint64_t, ground->obstacle_count),
        .obstacles = obstacles_by_square(ground, tiling->lattice),
        .raster_side = tiling->side_cells + 2 * TILE_BORDER_CELLS,
        .fingerprints = MEMORY_NEW(Fingerprint, count),
        .examples = MEMORY_NEW(uint32_t, count),
    };
    build.rasters = memory_alloc(workers_count(workers), raster_bytes(&build));
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        build.shapes[i] = polygon_hash(&ground->obstacles[i].polygon);
    }

    workers_run(workers, take_fingerprint, &build, count);
    sort_into_kinds(&build, count);
    workers_run(workers, build_kind, &build, tiling->tile_count);
    tiling->built_count = build.built_count;

    free(build.shapes);
    buckets_free(&build.obstacles);
    free(build.rasters);
    free(build.fingerprints);
    free(build.examples);
    return !build.has_failed;
}

void tiling_free(Tiling *tiling)
{
    for (uint32_t i = 0; i < tiling->tile_count; i++) {
        tile_free(&tiling->tiles[i]);
    }
    free(tiling->tiles);
    free(tiling->hashes);
    free(tiling->signatures);
    free(tiling->kinds);
}
