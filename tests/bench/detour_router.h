// Detour's own path finding over the same tiles, as a baseline.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "base/vec2.h"
#include "space/mesh/tile.h"

typedef struct DetourRouter DetourRouter;

DetourRouter *detour_router_create(uint32_t tile_count, float tile_side_m, float cell_m);
void detour_router_free(DetourRouter *router);
void detour_router_add(DetourRouter *router, const Tile *tile, uint32_t column, uint32_t row);

// findNearestPoly at both ends, findPath and findStraightPath. INFINITY if the path is partial.
float detour_router_length_m(DetourRouter *router, Vec2 from, Vec2 to);

#ifdef __cplusplus
}
#endif
