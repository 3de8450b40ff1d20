#include "shortest.h"
#include "stage.h"
#include "town.h"
#include "trip.h"

#include "space/mesh/raster.h"
#include "space/mesh/tiling.h"

enum {
    CORNERS = 8
};

typedef struct {
    Town town;
    Terrain *terrain;
    Navigator *navigator;
    Random random;
} Map;

static void map_open(Map *map, TownPlan plan, Workers *workers)
{
    const char *why = "";
    map->town = town_create(plan);
    map->terrain = terrain_build(&map->town.ground, workers, &why);
    cr_assert_not_null(map->terrain, "%s", why);
    map->navigator = navigator_create(map->terrain);
    map->random = random_stream(plan.seed, "trips", "test");
}

static void map_close(Map *map)
{
    navigator_free(map->navigator);
    terrain_free(map->terrain);
    town_free(&map->town);
}

static Trip map_trip(Map *map, float least_m, float most_m)
{
    return trip_pick(map->terrain, map->navigator, least_m, most_m, &map->random);
}

// The walk of someone who asks the way anew after every step, or INFINITY beyond `most_m`.
static float forgetful_walk_m(Navigator *navigator, Trip trip, float step_m, float most_m)
{
    float walked_m = 0;
    for (int steps = 0; vec2_distance(trip.from, trip.to) > 0.01f; steps++) {
        Vec2 corner;
        if (walked_m > most_m || steps > 10000 ||
            navigator_route(navigator, trip.from, trip.to, &corner, 1) != 1) {
            return INFINITY;
        }
        float leg_m = min_float(vec2_distance(trip.from, corner), step_m);
        trip.from = vec2_along(trip.from, vec2_toward(trip.from, corner, EAST), leg_m);
        walked_m += leg_m;
    }
    return walked_m;
}

Test(route, walks_through_a_town_are_near_the_shortest_however_often_the_way_is_asked)
{
    Map map;
    map_open(&map, (TownPlan){.seed = 1, .side_m = 220, .pitch_m = 31}, NULL);
    Shortest *graph = shortest_create(&map.town.ground, BODY_RADIUS_M);
    for (int i = 0; i < 30; i++) {
        Trip trip = i % 2 ? map_trip(&map, 10, 70) : map_trip(&map, 70, 300);
        float shortest_m = shortest_way_m(graph, trip.from, trip.to);
        float walked_m = trip_walk_m(map.terrain, trip);
        cr_expect(walked_m > 0.99f * shortest_m && walked_m < 1.1f * shortest_m,
                  "trip %d took %g m for %g m", i, walked_m, shortest_m);
        cr_expect_lt(forgetful_walk_m(map.navigator, trip, 2, 2 * shortest_m), 1.1f * shortest_m,
                     "trip %d", i);
    }
    shortest_free(graph);
    map_close(&map);
}

Test(route, the_reference_rounds_a_wall_as_geometry_says)
{
    Stage *stage = stage_create(20, 20);
    stage_add_box(stage, 8, -1, 12, 10);
    Shortest *graph = shortest_create(&stage->ground, 0.25f);
    // Up either side, a quarter circle at each corner, and across the top.
    cr_expect_float_eq(shortest_way_m(graph, (Vec2){7.75f, 2}, (Vec2){12.25f, 2}),
                       8 + 8 + 3.1416 * 0.25 + 4, 0.05);
    cr_expect(isinf(shortest_way_m(graph, (Vec2){2, 2}, (Vec2){10, 5})));
    shortest_free(graph);
    stage_free(stage);
}

Test(route, answers_depend_on_neither_threads_nor_earlier_questions)
{
    TownPlan plan = {.seed = 2, .side_m = 160, .pitch_m = 26};
    Workers *workers = workers_create(2);
    Map maps[2];
    map_open(&maps[0], plan, NULL);
    map_open(&maps[1], plan, workers);
    for (int i = 0; i < 200; i++) {
        Trip trip = map_trip(&maps[0], 5, 200);
        Vec2 corners[2][CORNERS] = {0};
        navigator_route(maps[1].navigator, trip.to, (Vec2){80, 80}, corners[1], 1);
        for (int k = 0; k < 2; k++) {
            cr_assert(navigator_route(maps[k].navigator, trip.from, trip.to, corners[k], CORNERS));
        }
        cr_assert_arr_eq(corners[0], corners[1], sizeof corners[0]);
    }
    map_close(&maps[0]);
    map_close(&maps[1]);
    workers_free(workers);
}

static void expect_tile_as_if_built(const Ground *ground, const Tiling *tiling, uint32_t square)
{
    IdArray all = {0};
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        ARRAY_PUSH(&all, i);
    }
    RasterSquare raster = tiling_raster(tiling, square, (Bucket){all.items, all.count});
    uint8_t *cells = malloc((size_t)raster.side * raster.side);
    raster_fill(ground, raster, cells);
    Tile built;
    cr_assert(tile_build(cells, raster.side, &built));
    const Tile *reused = tiling_tile(tiling, square);
    cr_assert(built.vertex_count == reused->vertex_count &&
              built.polygon_count == reused->polygon_count);
    cr_expect_arr_eq(built.vertices, reused->vertices, built.vertex_count * sizeof(TileVertex));
    cr_expect_arr_eq(built.polygons, reused->polygons, built.polygon_count * sizeof(TilePolygon));
    tile_free(&built);
    free(cells);
    ARRAY_FREE(&all);
}

Test(route, tiles_keep_step_with_blocks_and_a_reused_one_is_as_if_built)
{
    const float pitches_m[] = {30, 31.25f, 50};
    for (size_t i = 0; i < COUNT_OF(pitches_m); i++) {
        Town town = town_create((TownPlan){3, 8 * pitches_m[i], pitches_m[i], true});
        Tiling tiling;
        cr_assert(tiling_build(&town.ground, NULL, NULL, &tiling));
        uint32_t count = lattice_count(tiling.lattice);
        cr_expect_lt(tiling.tile_count, count / 3, "%u of %u", tiling.tile_count, count);
        for (uint32_t square = 0; square < count; square += count / 6 + 1) {
            expect_tile_as_if_built(&town.ground, &tiling, square);
        }
        tiling_free(&tiling);
        town_free(&town);
    }
}

// Each room opens either to the north or to the east, so one way joins any two.
Test(route, a_maze_is_solved_by_its_one_way)
{
    enum {
        ROOMS = 20
    };
    const float room_m = 3;
    Random random = random_stream(4, "maze", "test");
    Stage *stage = stage_create(ROOMS * room_m, ROOMS * room_m);
    for (int row = 1; row < ROOMS; row++) {
        for (int column = 1; column < ROOMS; column++) {
            Vec2 at = {(float)column * room_m, (float)row * room_m};
            Vec2 size = random_below(&random, 2) ? (Vec2){room_m, 0.02f} : (Vec2){0.02f, room_m};
            stage_add_box(stage, at.x - size.x, at.y - size.y, at.x, at.y);
        }
    }
    stage_build(stage, 0);
    Shortest *graph = shortest_create(&stage->ground, BODY_RADIUS_M);
    for (int i = 0; i < 8; i++) {
        Trip trip = trip_pick(stage->terrain, stage->navigator, 20, 80, &random);
        float shortest_m = shortest_way_m(graph, trip.from, trip.to);
        cr_expect_float_eq(trip_walk_m(stage->terrain, trip) / shortest_m, 1.05, 0.06);
    }
    shortest_free(graph);
    stage_free(stage);
}

Test(route, a_large_building_in_open_ground_is_passed_on_its_shorter_side)
{
    Stage *stage = stage_create(400, 400);
    const Vec2 palace[] = {{160, 130}, {235, 134}, {228, 275}, {153, 271}};
    stage_add_polygon(stage, palace, COUNT_OF(palace));
    stage_build(stage, 0);
    Shortest *graph = shortest_create(&stage->ground, BODY_RADIUS_M);
    Random random = random_stream(1, "trips", "test");
    float worst = 0;
    for (int i = 0; i < 1000; i++) {
        Trip trip = trip_pick(stage->terrain, stage->navigator, 100, 300, &random);
        float walked_m = forgetful_walk_m(stage->navigator, trip, INFINITY, 1000);
        worst = max_float(worst, walked_m / shortest_way_m(graph, trip.from, trip.to));
    }
    cr_expect_lt(worst, 1.1f, "%g", worst);
    shortest_free(graph);
    stage_free(stage);
}
