// Where people can walk and what they can see past: the ground's navmesh and walls. A terrain
// never changes, and simulations on different threads may share it. Each asks its questions
// through a Navigator of its own, whose answers depend on the question alone.
#pragma once

#include "base/workers.h"
#include "space/mesh/walls.h"

typedef struct Terrain Terrain;
typedef struct Navigator Navigator;

// `ground` must outlive the terrain. Returns NULL, and a fixed message in `why`, if nothing on it
// can be walked on or the navmesh cannot hold it.
Terrain *terrain_build(const Ground *ground, Workers *workers, const char **why);
// The same as terrain_build gives, but only the tiles that differ from `earlier` are built, and
// with the same obstacles nothing is. Either terrain may be in use, and either may be freed first.
Terrain *terrain_rebuild(const Terrain *earlier, const Ground *ground, Workers *workers,
                         const char **why);
// How many tiles had to be built for it.
uint32_t terrain_built_tile_count(const Terrain *terrain);
// Roughly the memory that it holds, less what it shares with the terrain that it started from.
size_t terrain_weigh(const Terrain *terrain);
void terrain_free(Terrain *terrain);
const Walls *terrain_walls(const Terrain *terrain);

Navigator *navigator_create(const Terrain *terrain);
void navigator_free(Navigator *navigator);

// Whether a person fits at the point.
bool navigator_is_free(Navigator *navigator, Vec2 point);
// The point itself if a person fits there, else the nearest one where they do, however far.
Vec2 navigator_nearest_free(Navigator *navigator, Vec2 point);
// Whether `to` is free and a walk leads there from the free ground nearest `from`. Needs no search.
bool navigator_can_reach(Navigator *navigator, Vec2 from, Vec2 to);
// Where a walk toward `to` ends: there if it is free, else at the nearest free ground that can be
// reached. Returns false if `to` is free but walled off. Needs no search.
bool navigator_walk_end(Navigator *navigator, Vec2 from, Vec2 to, Vec2 *end);
// How far a person gets in a straight line along a unit vector, up to `most_m`.
float navigator_free_run(Navigator *navigator, Vec2 from, Vec2 direction, float most_m);
// Writes the first corners of the shortest walk, without `from`, and returns how many: at least
// one, or 0 if there is no way. A `from` that is not free counts as the nearest free ground; the
// last corner is as navigator_walk_end gives it.
uint32_t navigator_route(Navigator *navigator, Vec2 from, Vec2 to, Vec2 *corners, uint32_t most);
// Whether no obstacle higher than `eye_m` stands between two points. One that holds either
// is who looks or what is looked at, and does not count.
bool navigator_can_see(Navigator *navigator, Vec2 from, Vec2 to, float eye_m);
