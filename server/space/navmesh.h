// Recast and Detour, as seen from C. The mesh covers where a person's centre may be, to within
// about a cell of the raster.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "space/raster.h"

typedef struct Navmesh Navmesh;
typedef struct NavmeshQuery NavmeshQuery;

typedef struct {
    Vec2 point;
    uint32_t polygon;
    uint32_t region; // a walk joins two spots exactly when their regions are the same
} MeshSpot;

typedef struct {
    bool (*accepts)(const void *context, MeshSpot spot);
    const void *context;
} SpotFilter;

typedef struct {
    const Vec2 *items;
    uint32_t count;
} Corners;

// Returns NULL, and a fixed message in `why`, on failure.
Navmesh *navmesh_build(const Walls *walls, const char **why);
void navmesh_free(Navmesh *mesh);

NavmeshQuery *navmesh_query_create(const Navmesh *mesh);
void navmesh_query_free(NavmeshQuery *query);

// Of the polygons' nearest spots within a distance, finds the nearest that the filter accepts.
bool navmesh_nearest(NavmeshQuery *query, Vec2 point, float within_m, SpotFilter filter,
                     MeshSpot *found);
// The corners after `from`, ending with `to`; none if there is no way. They last until the next
// route.
Corners navmesh_route(NavmeshQuery *query, MeshSpot from, MeshSpot to);

#ifdef __cplusplus
}
#endif
