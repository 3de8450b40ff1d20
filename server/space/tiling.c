#include "space/tiling.h"

#include "base/memory.h"
#include "space/pitch.h"

#include <stdatomic.h>
#include <xxhash.h>

#define BORDER_M (TILE_BORDER_CELLS * RASTER_CELL_M)

typedef struct {
    XXH128_hash_t hash; // of the raster
    uint32_t square;
} Fingerprint;

typedef struct {
    const Ground *ground;
    Tiling *tiling;
    Buckets obstacles; // by square
    uint32_t raster_side;
    uint8_t *rasters; // one for each worker
    Fingerprint *fingerprints;
    uint32_t *examples; // a square of each kind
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

// A raster costs a small part of a tile, and is all that the tile depends on.
static void take_fingerprint(void *context, uint32_t square, uint32_t worker)
{
    Build *build = context;
    const uint8_t *cells = rasterise(build, square, worker);
    build->fingerprints[square] = (Fingerprint){XXH3_128bits(cells, raster_bytes(build)), square};
}

static void sort_into_kinds(Build *build, uint32_t count)
{
    Tiling *tiling = build->tiling;
    // The hash comes first in a fingerprint.
    qsort(build->fingerprints, count, sizeof(Fingerprint), XXH128_cmp);
    for (uint32_t i = 0; i < count; i++) {
        const Fingerprint *print = &build->fingerprints[i];
        if (i == 0 || !XXH128_isEqual(print->hash, print[-1].hash)) {
            build->examples[tiling->tile_count++] = print->square;
        }
        tiling->kinds[print->square] = tiling->tile_count - 1;
    }
}

static void build_kind(void *context, uint32_t kind, uint32_t worker)
{
    Build *build = context;
    uint8_t *cells = rasterise(build, build->examples[kind], worker);
    if (!tile_build(cells, build->raster_side, &build->tiling->tiles[kind])) {
        build->has_failed = true;
    }
}

bool tiling_build(const Ground *ground, Workers *workers, Tiling *tiling)
{
    uint32_t side_cells = pitch_tile_cells(ground);
    Lattice lattice = lattice_over(ground->size, (float)side_cells * RASTER_CELL_M);
    uint32_t count = lattice_count(lattice);
    *tiling = (Tiling){lattice, side_cells, MEMORY_NEW(uint32_t, count), MEMORY_NEW(Tile, count)};
    Build build = {
        .ground = ground,
        .tiling = tiling,
        .obstacles = obstacles_by_square(ground, lattice),
        .raster_side = side_cells + 2 * TILE_BORDER_CELLS,
        .fingerprints = MEMORY_NEW(Fingerprint, count),
        .examples = MEMORY_NEW(uint32_t, count),
    };
    build.rasters = memory_alloc(workers_count(workers), raster_bytes(&build));

    workers_run(workers, take_fingerprint, &build, count);
    sort_into_kinds(&build, count);
    workers_run(workers, build_kind, &build, tiling->tile_count);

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
    free(tiling->kinds);
}
