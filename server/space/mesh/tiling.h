// The ground cut into square tiles of convex polygons. A tile depends only on the obstacles that
// reach into it, and tiles with the same raster are built once.
#pragma once

#include "base/workers.h"
#include "space/mesh/lattice.h"
#include "space/mesh/raster.h"
#include "space/mesh/tile.h"

#include <xxhash.h>

typedef struct {
    Lattice lattice;
    uint32_t side_cells;
    uint32_t *kinds;      // for each square of the lattice, an index into `tiles`
    uint64_t *signatures; // for each square, a hash of the obstacles that reach into it
    Tile *tiles;
    XXH128_hash_t *hashes; // of each tile's raster, ascending
    uint32_t tile_count;
    uint32_t built_count; // the rest were copied
} Tiling;

// Copies the tiles that `earlier` has already; it may be NULL. Returns false if a tile is too
// intricate. Free the tiling either way.
bool tiling_build(const Ground *ground, const Tiling *earlier, Workers *workers, Tiling *tiling);
void tiling_free(Tiling *tiling);

// The cells that a square's tile is built from, borders included.
RasterSquare tiling_raster(const Tiling *tiling, uint32_t square, Bucket obstacles);

static inline const Tile *tiling_tile(const Tiling *tiling, uint32_t square)
{
    return &tiling->tiles[tiling->kinds[square]];
}
