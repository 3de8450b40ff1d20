#include "space/terrain.h"

#include "base/memory.h"
#include "space/mesh/raster.h"
#include "space/mesh/tile_size.h"
#include "space/paths/pathfinder.h"

#include <stdatomic.h>
#include <stdlib.h>

// Someone who touches a wall still fits, whichever way the distance is rounded.
#define FITS_M (BODY_RADIUS_M - 0.005f)
// Free ground is at most this far from the mesh, except in gaps too narrow to count.
#define MESH_GAP_M 0.75f
#define HAIR_M 0.01f
// People give a corner this much room where there is any.
#define CORNER_ROOM_M 0.5f
#define LEG_ROOM_M 0.15f
// The mesh rounds a corner in several steps, no longer than this.
#define SAME_CORNER_M 1.5f

enum {
    CORNER_TRIES = 3,
    // Asked of the mesh beyond those wanted, since easing drops some.
    SPARE_CORNERS = 4,
    // With its vertex, and its part of the tiles, the polygons and the spokes.
    SURVEY_BYTES_PER_EDGE = 128,
};

// All that follows from the shapes of the obstacles. Terrains with the same shapes share it.
typedef struct {
    atomic_uint user_count;
    Tiling tiling;
    Navmesh mesh;
    Hubs hubs;
} Survey;

struct Terrain {
    Walls walls;
    Survey *survey;
    bool has_borrowed_survey;
};

struct Navigator {
    const Walls *walls;
    const Navmesh *mesh;
    Pathfinder *finder;
};

typedef struct {
    const Walls *walls;
    Vec2 point;
} Viewpoint;

static void survey_release(Survey *survey)
{
    if (--survey->user_count == 0) {
        hubs_free(&survey->hubs);
        navmesh_free(&survey->mesh);
        tiling_free(&survey->tiling);
        free(survey);
    }
}

static Survey *survey_build(const Ground *ground, const Tiling *earlier, Workers *workers,
                            const char **why)
{
    Survey *survey = MEMORY_NEW(Survey, 1);
    survey->user_count = 1;
    if (!tiling_build(ground, earlier, workers, &survey->tiling)) {
        survey_release(survey);
        *why = "the obstacles are too intricate for the navmesh";
        return NULL;
    }
    survey->mesh = navmesh_build(&survey->tiling);
    if (survey->mesh.polygons.count == 0) {
        survey_release(survey);
        *why = "there is no room on the ground for anyone to stand";
        return NULL;
    }
    survey->hubs = hubs_build(&survey->mesh, workers);
    return survey;
}

Terrain *terrain_rebuild(const Terrain *earlier, const Ground *ground, Workers *workers,
                         const char **why)
{
    bool is_same = earlier && ground_compare(earlier->walls.ground, ground).count == 0 &&
                   tile_size_choose(ground) == earlier->survey->tiling.side_cells;
    Survey *survey =
        is_same ? earlier->survey
                : survey_build(ground, earlier ? &earlier->survey->tiling : NULL, workers, why);
    if (!survey) {
        return NULL;
    }
    survey->user_count += is_same;
    Terrain *terrain = MEMORY_NEW(Terrain, 1);
    *terrain = (Terrain){walls_build(ground), survey, is_same};
    return terrain;
}

Terrain *terrain_build(const Ground *ground, Workers *workers, const char **why)
{
    return terrain_rebuild(NULL, ground, workers, why);
}

uint32_t terrain_built_tile_count(const Terrain *terrain)
{
    return terrain->has_borrowed_survey ? 0 : terrain->survey->tiling.built_count;
}

size_t terrain_weigh(const Terrain *terrain)
{
    const Walls *walls = &terrain->walls;
    const Survey *survey = terrain->survey;
    size_t wall_bytes =
        ((size_t)walls->columns * walls->rows + walls->lists.capacity) * sizeof(uint32_t);
    size_t survey_bytes = (size_t)survey->mesh.edges.count * SURVEY_BYTES_PER_EDGE +
                          (size_t)survey->hubs.count * survey->hubs.count * sizeof(float);
    return wall_bytes + (terrain->has_borrowed_survey ? 0 : survey_bytes);
}

void terrain_free(Terrain *terrain)
{
    if (terrain) {
        survey_release(terrain->survey);
        walls_free(&terrain->walls);
        free(terrain);
    }
}

const Walls *terrain_walls(const Terrain *terrain)
{
    return &terrain->walls;
}

Navigator *navigator_create(const Terrain *terrain)
{
    Navigator *navigator = MEMORY_NEW(Navigator, 1);
    *navigator = (Navigator){&terrain->walls, &terrain->survey->mesh,
                             pathfinder_create(&terrain->survey->mesh, &terrain->survey->hubs)};
    return navigator;
}

void navigator_free(Navigator *navigator)
{
    if (navigator) {
        pathfinder_free(navigator->finder);
        free(navigator);
    }
}

static bool is_in_view(const void *context, Vec2 point)
{
    const Viewpoint *view = context;
    return walls_let_pass(view->walls, view->point, point, HAIR_M);
}

// Finds the mesh under or beside a point, if a person fits there.
static bool find_footing(Navigator *navigator, Vec2 point, MeshSpot *spot)
{
    Viewpoint view = {navigator->walls, point};
    return box_contains(ground_box(navigator->walls->ground), point) &&
           walls_clearance(navigator->walls, point, NULL) >= FITS_M &&
           navmesh_nearest(navigator->mesh, point, MESH_GAP_M,
                           (SpotFilter){NONE, is_in_view, &view}, spot);
}

// From a spot of the mesh, whose edge is rough, to just where a body touches the wall.
static Vec2 edge_toward(Navigator *navigator, MeshSpot spot, Vec2 point)
{
    Vec2 start = walls_push_out(navigator->walls, spot.point, BODY_RADIUS_M);
    Vec2 goal = ground_clamp(navigator->walls->ground, point);
    Vec2 direction = vec2_toward(start, goal, (Vec2){0, 0});
    float most_m = min_float(vec2_distance(start, goal), 2 * RASTER_CELL_M);
    return vec2_along(start, direction, navigator_free_run(navigator, start, direction, most_m));
}

// Finds the mesh at a point. One that is not free moves to the nearest ground of a region, or of
// any region for NONE.
static MeshSpot settle(Navigator *navigator, Vec2 *point, uint32_t region)
{
    MeshSpot spot;
    if (!find_footing(navigator, *point, &spot)) {
        // No region is empty, so there is always a nearest spot.
        navmesh_nearest(navigator->mesh, ground_clamp(navigator->walls->ground, *point), INFINITY,
                        (SpotFilter){region}, &spot);
        *point = edge_toward(navigator, spot, *point);
    }
    return spot;
}

bool navigator_is_free(Navigator *navigator, Vec2 point)
{
    MeshSpot spot;
    return find_footing(navigator, point, &spot);
}

Vec2 navigator_nearest_free(Navigator *navigator, Vec2 point)
{
    settle(navigator, &point, NONE);
    return point;
}

bool navigator_can_reach(Navigator *navigator, Vec2 from, Vec2 to)
{
    MeshSpot end;
    return find_footing(navigator, to, &end) && settle(navigator, &from, NONE).region == end.region;
}

bool navigator_walk_end(Navigator *navigator, Vec2 from, Vec2 to, Vec2 *end)
{
    uint32_t region = settle(navigator, &from, NONE).region;
    *end = to;
    return settle(navigator, end, region).region == region;
}

float navigator_free_run(Navigator *navigator, Vec2 from, Vec2 direction, float most_m)
{
    // Slightly slimmer than a body, so that one who touches a wall can walk along it.
    return walls_run(navigator->walls, from, direction, most_m, BODY_RADIUS_M - 0.002f);
}

// Moves a corner of the mesh away from its wall, as far as that gains room.
static Vec2 widen_corner(const Walls *walls, Vec2 corner)
{
    Vec2 away;
    float room_m = walls_clearance(walls, corner, &away);
    float step_m = CORNER_ROOM_M - room_m;
    for (int i = 0; i < CORNER_TRIES && step_m > 0; i++) {
        Vec2 wider = vec2_along(corner, away, step_m);
        if (walls_clearance(walls, wider, NULL) > room_m + step_m / 2) {
            return wider;
        }
        step_m /= 2;
    }
    return corner;
}

// The nth corner as a walker would aim for it.
static Vec2 aim_for(const Walls *walls, Corners path, uint32_t nth, Vec2 end)
{
    return path.is_complete && nth + 1 == path.count ? end : widen_corner(walls, path.items[nth]);
}

// The corner as the mesh has it, with no room to spare.
static Vec2 tight_corner(Corners path, uint32_t nth, Vec2 end)
{
    return nth + 1 == path.count && path.is_complete ? end : path.items[nth];
}

// Turns the mesh's path, which hugs the walls, into one with room at the corners. Checking a leg
// costs more than finding it, so most are checked just once.
static uint32_t ease(const Walls *walls, Vec2 from, Corners path, Vec2 end, Vec2 *corners,
                     uint32_t most)
{
    uint32_t count = 0;
    for (uint32_t nth = 0; nth < path.count && count < most; nth++) {
        Vec2 corner = aim_for(walls, path, nth, end);
        bool is_last = nth + 1 == path.count;
        if (!is_last && vec2_distance(from, corner) < SAME_CORNER_M &&
            walls_leave_way(walls, from, aim_for(walls, path, nth + 1, end))) {
            corner = aim_for(walls, path, ++nth, end);
        } else if (!walls_let_pass(walls, from, corner, LEG_ROOM_M)) {
            corner = tight_corner(path, nth, end);
            if (nth > 0 && !walls_let_pass(walls, from, corner, HAIR_M)) {
                corners[count++] = path.items[nth - 1];
            }
        }
        if (count < most) {
            corners[count++] = corner;
        }
        from = corner;
    }
    return count;
}

uint32_t navigator_route(Navigator *navigator, Vec2 from, Vec2 to, Vec2 *corners, uint32_t most)
{
    assert(most > 0);
    MeshSpot start = settle(navigator, &from, NONE);
    MeshSpot end = settle(navigator, &to, start.region);
    if (start.region != end.region) {
        return 0;
    }
    if (walls_leave_way(navigator->walls, from, to)) {
        corners[0] = to;
        return 1;
    }
    for (uint32_t enough = most + SPARE_CORNERS;; enough *= 2) {
        Corners path = pathfinder_route(navigator->finder, start, end, enough);
        uint32_t count = ease(navigator->walls, from, path, to, corners, most);
        if (path.is_complete || count == most) {
            return count;
        }
    }
}

bool navigator_can_see(Navigator *navigator, Vec2 from, Vec2 to, float eye_m)
{
    return walls_let_see(navigator->walls, from, to, eye_m);
}
