#include "shortest.h"
#include "stage.h"

#include "model/bounds.h"

enum {
    MOST_CORNERS = 2048
};

// The length of the whole route, which must end at `to` and pass through no wall.
static float route_length(const Stage *stage, Vec2 from, Vec2 to)
{
    Vec2 corners[MOST_CORNERS];
    uint32_t count = navigator_route(stage->navigator, from, to, corners, MOST_CORNERS);
    cr_assert_gt(count, 0, "no way from (%g, %g) to (%g, %g)", from.x, from.y, to.x, to.y);
    cr_assert_lt(vec2_distance(corners[count - 1], to), 0.001f);
    float length_m = 0;
    bool is_clear = true;
    for (uint32_t i = 0; i < count; i++) {
        is_clear &= walls_let_pass(terrain_walls(stage->terrain), from, corners[i], 0.01f);
        length_m += vec2_distance(from, corners[i]);
        from = corners[i];
    }
    cr_assert(is_clear);
    return length_m;
}

Test(terrain, the_smallest_and_largest_grounds_are_crossed_straight)
{
    const float sides_m[] = {2, 16.1f, 1000, LIMIT_GROUND_M};
    for (size_t i = 0; i < COUNT_OF(sides_m); i++) {
        float side_m = sides_m[i];
        Stage *stage = stage_create(side_m, side_m);
        stage_build(stage, 0);
        Vec2 from = {0.3f, 0.7f};
        Vec2 to = {side_m - 0.25f, side_m - 0.25f};
        cr_expect(navigator_can_reach(stage->navigator, from, to));
        cr_expect_eq(route_length(stage, from, to), vec2_distance(from, to));
        cr_expect_not(navigator_is_free(stage->navigator, (Vec2){side_m - 0.2f, 1}));
        cr_expect_not(navigator_is_free(stage->navigator, (Vec2){-1, 1}));
        stage_free(stage);
    }
}

Test(terrain, a_detour_is_not_bent_by_tiles)
{
    Stage *stage = stage_create(300, 300);
    stage_add_box(stage, 150, 60, 151, 190);
    stage_build(stage, 0);
    Vec2 from = {10, 140};
    Vec2 to = {290, 120};
    Vec2 corner = {150.5f, 190.4f};
    float shortest_m = vec2_distance(from, corner) + vec2_distance(corner, to);
    cr_expect_lt(route_length(stage, from, to), 1.005f * shortest_m);
    stage_free(stage);
}

Test(terrain, ground_without_room_is_refused)
{
    Stage *stage = stage_create(10, 10);
    stage_add_box(stage, -5, 0.4f, 15, 15);
    const char *why = NULL;
    cr_expect_null(terrain_build(&stage->ground, NULL, &why));
    cr_expect_not_null(why);
    stage_free(stage);
}

Test(terrain, polygons_block_alike_however_they_are_written)
{
    const Vec2 anticlockwise[] = {{4, 4}, {8, 4}, {8, 6}, {6, 6}, {6, 8}, {4, 8}};
    const Vec2 clockwise[] = {{4, 8}, {6, 8}, {6, 6}, {8, 6}, {8, 4}, {4, 4}};
    const Vec2 closed[] = {{4, 4}, {8, 4}, {8, 6}, {6, 6}, {6, 8}, {4, 8}, {4, 4}};
    Stage *stages[4];
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        stages[i] = stage_create(12, 12);
    }
    stage_add_polygon(stages[0], anticlockwise, COUNT_OF(anticlockwise));
    stage_add_polygon(stages[1], clockwise, COUNT_OF(clockwise));
    stage_add_polygon(stages[2], closed, COUNT_OF(closed));
    stage_add_box(stages[3], 4, 4, 8, 6);
    stage_add_box(stages[3], 4, 4, 6, 8);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        stage_build(stages[i], 0);
        Navigator *navigator = stages[i]->navigator;
        cr_expect_not(navigator_is_free(navigator, (Vec2){5, 5}));
        cr_expect_not(navigator_is_free(navigator, (Vec2){7, 6.2f}));
        cr_expect(navigator_is_free(navigator, (Vec2){6.25f, 6.25f}));
        cr_expect_float_eq(route_length(stages[i], (Vec2){2, 5}, (Vec2){10, 5}), 9.1, 0.3);
        stage_free(stages[i]);
    }
}

Test(terrain, a_point_in_an_obstacle_moves_to_free_ground)
{
    Stage *stage = stage_create(100, 100);
    stage_add_box(stage, -20, -20, 70, 120);
    stage_build(stage, 0);
    const Vec2 points[] = {{1, 50}, {69.9f, 20}, {70.1f, 20}, {-500, 33}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        Vec2 moved = navigator_nearest_free(stage->navigator, points[i]);
        cr_expect(navigator_is_free(stage->navigator, moved));
        cr_expect_lt(vec2_distance(moved, (Vec2){70.25f, points[i].y}), 0.02f);
    }
    cr_expect_eq(navigator_nearest_free(stage->navigator, (Vec2){70.26f, 5}).x, 70.26f);
    stage_free(stage);
}

// A 5 cm wall across the ground at some angle, with a gap in it where two tiles meet.
static bool can_pass_gap(Random *random, float gap_m)
{
    Stage *stage = stage_create(36, 6);
    Vec2 middle = box_random_point((Box){{31.5f, 2.5f}, {32.5f, 3.5f}}, random);
    Vec2 along = vec2_from_heading((float)random_between(random, 45, 135));
    Vec2 across = {along.y, -along.x};
    for (int side = -1; side <= 1; side += 2) {
        Vec2 near = vec2_along(middle, along, (float)side * gap_m / 2);
        Vec2 far = vec2_along(middle, along, (float)side * 10);
        const Vec2 points[] = {near, far, vec2_along(far, across, 0.05f),
                               vec2_along(near, across, 0.05f)};
        stage_add_polygon(stage, points, COUNT_OF(points));
    }
    stage_build(stage, 1);
    Vec2 from = vec2_along(vec2_along(middle, along, 1.5f), across, -0.25f);
    Vec2 to = vec2_along(from, across, 0.55f);
    bool can_pass = navigator_can_reach(stage->navigator, from, to);
    if (can_pass) {
        stage_place(stage, 0, from);
        stage_send(stage, 0, to);
        stage_finish(stage, 6);
        cr_expect_gt(stage->records[0].walked_m, 2);
    }
    stage_free(stage);
    return can_pass;
}

Test(terrain, thin_walls_block_and_narrow_doors_pass_at_any_angle)
{
    Random random = random_stream(1, "doors", "test");
    for (int i = 0; i < 20; i++) {
        cr_expect(can_pass_gap(&random, 0.8f));
        cr_expect_not(can_pass_gap(&random, 0.45f));
    }
}

Test(terrain, a_long_winding_route_is_found_whole)
{
    enum {
        WALLS = 150
    };
    Stage *stage = stage_create(WALLS + 1, 20);
    for (int i = 1; i <= WALLS; i++) {
        float south = i % 2 ? 1 : -1;
        stage_add_box(stage, (float)i, south, (float)i + 0.1f, south + 20);
    }
    stage_build(stage, 0);
    float length_m = route_length(stage, (Vec2){0.5f, 10}, (Vec2){WALLS + 0.55f, 10});
    cr_expect_float_eq(length_m, WALLS * 19, WALLS);
    stage_free(stage);
}

// The blocks repeat every 40 m, so each is one tile, with an outline longer than Recast will trace.
Test(terrain, a_tile_full_of_narrow_aisles_loses_none)
{
    enum {
        BLOCKS = 4,
        AISLES = 42
    };
    const float pitch_m = 0.9f;
    Stage *stage = stage_create(40 * BLOCKS, 40);
    for (int block = 0; block < BLOCKS; block++) {
        float west = 40 * (float)block + 1;
        stage_add_box(stage, west, 38.5f, west + AISLES * pitch_m, 38.52f);
        for (int i = 0; i <= AISLES; i++) {
            float x = west + (float)i * pitch_m;
            stage_add_box(stage, x, 1.5f, x + 0.02f, 38.5f);
        }
    }
    stage_build(stage, 1);
    for (int i = 0; i < AISLES; i++) {
        Vec2 far_end = {1 + ((float)i + 0.5f) * pitch_m, 37};
        cr_expect_gt(route_length(stage, (Vec2){0.5f, 0.5f}, far_end), 36);
    }
    stage_free(stage);
}

Test(terrain, routes_join_all_that_is_called_reachable_among_random_obstacles)
{
    Random random = random_stream(2, "rubble", "test");
    Box ground = {{0, 0}, {40, 40}};
    Stage *stage = stage_create(ground.high.x, ground.high.y);
    for (int i = 0; i < 120; i++) {
        Vec2 middle = box_random_point(ground, &random);
        Vec2 points[3];
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            points[k] = vec2_add(middle, box_random_point((Box){{-3, -3}, {3, 3}}, &random));
        }
        stage_add_polygon(stage, points, COUNT_OF(points));
    }
    stage_build(stage, 1);
    int reached = 0;
    for (int i = 0; i < 100; i++) {
        Vec2 from = navigator_nearest_free(stage->navigator, box_random_point(ground, &random));
        Vec2 to = navigator_nearest_free(stage->navigator, box_random_point(ground, &random));
        cr_assert(navigator_is_free(stage->navigator, from), "(%g, %g)", from.x, from.y);
        if (navigator_can_reach(stage->navigator, from, to)) {
            float length_m = route_length(stage, from, to);
            stage_place(stage, 0, from);
            stage_send(stage, 0, to);
            stage_finish(stage, 5 + length_m);
            reached++;
        }
    }
    cr_expect_gt(reached, 50);
    stage_free(stage);
}

Test(terrain, sight_passes_over_low_obstacles_and_into_what_is_looked_at)
{
    Stage *stage = stage_create(40, 10);
    stage_add_box(stage, 5, 4, 6, 6)->height_m = 1;
    stage_add_box(stage, 30, 4, 32, 6);
    stage_build(stage, 0);
    Navigator *navigator = stage->navigator;
    Vec2 eye = {1, 5};
    cr_expect(navigator_can_see(navigator, eye, (Vec2){20, 5}, 1.6f));
    cr_expect_not(navigator_can_see(navigator, eye, (Vec2){20, 5}, 0.5f));
    cr_expect(navigator_can_see(navigator, eye, (Vec2){31, 5}, 1.6f));
    cr_expect_not(navigator_can_see(navigator, eye, (Vec2){35, 5}, 1.6f));
    cr_expect(navigator_can_see(navigator, eye, (Vec2){35, 8}, 1.6f));
    cr_expect_not(navigator_can_see(navigator, (Vec2){29, 3}, (Vec2){33, 7}, 1.6f));
    stage_free(stage);
}

Test(terrain, a_free_run_ends_where_the_body_touches)
{
    Stage *stage = stage_create(40, 10);
    stage_add_box(stage, 10, 4, 30, 6);
    stage_build(stage, 0);
    Navigator *navigator = stage->navigator;
    cr_expect_float_eq(navigator_free_run(navigator, (Vec2){1, 5}, EAST, 50), 8.75, 0.01);
    cr_expect_float_eq(navigator_free_run(navigator, (Vec2){1, 5}, EAST, 3), 3, 0.01);
    cr_expect_float_eq(navigator_free_run(navigator, (Vec2){1, 6.25f}, EAST, 50), 38.75, 0.01);
    stage_free(stage);
}

Test(terrain, a_hole_is_ground_of_its_own)
{
    Stage *stage = stage_create(70, 70);
    stage_add_courtyard(stage, (Box){{20, 20}, {50, 50}}, 0.02f);
    stage_add_box(stage, 30, 25, 34, 45);
    stage_build(stage, 0);
    Vec2 inside = {25, 35};
    Vec2 corner;
    cr_expect_not(navigator_can_reach(stage->navigator, inside, (Vec2){19, 35}));
    cr_expect_eq(navigator_route(stage->navigator, inside, (Vec2){19, 35}, &corner, 1), 0);
    cr_expect_float_eq(route_length(stage, inside, (Vec2){39, 35}), 27.2, 0.6);
    cr_assert(navigator_walk_end(stage->navigator, (Vec2){5, 5}, (Vec2){31, 35}, &corner));
    cr_expect_lt(vec2_distance(corner, (Vec2){19.75f, 35}), 0.02f);
    stage_free(stage);
}

Test(terrain, odd_polygons_block_what_they_cover_and_no_more)
{
    const Vec2 bow_tie[] = {{2, 2}, {8, 8}, {8, 2}, {2, 8}};
    const Vec2 keyhole[] = {{12, 2}, {19, 2}, {19, 9}, {12, 9}, {12, 2},
                            {14, 4}, {14, 7}, {17, 7}, {17, 4}, {14, 4}};
    const Vec2 line[] = {{22, 2}, {22, 5}, {22, 8}};
    const Vec2 dot[] = {{25, 5}, {25, 5}, {25, 5}};
    const Vec2 mostly_outside[] = {{28, 5}, {900, -400}, {900, 400}};
    Stage *stage = stage_create(34, 11);
    stage_add_polygon(stage, bow_tie, COUNT_OF(bow_tie));
    stage_add_polygon(stage, keyhole, COUNT_OF(keyhole));
    stage_add_polygon(stage, line, COUNT_OF(line));
    stage_add_polygon(stage, dot, COUNT_OF(dot));
    stage_add_polygon(stage, mostly_outside, COUNT_OF(mostly_outside));
    stage_add_box(stage, -50, -50, -40, -40);
    stage_build(stage, 0);
    const Vec2 blocked[] = {{3, 5}, {7, 5}, {13, 6}, {22.1f, 5}, {33, 5}};
    for (size_t i = 0; i < COUNT_OF(blocked); i++) {
        cr_expect_not(navigator_is_free(stage->navigator, blocked[i]), "point %zu", i);
    }
    cr_expect(navigator_is_free(stage->navigator, (Vec2){15.5f, 5.5f}));
    cr_expect_not(navigator_can_reach(stage->navigator, (Vec2){1, 1}, (Vec2){15.5f, 5.5f}));
    cr_expect_gt(route_length(stage, (Vec2){5, 3}, (Vec2){5, 7}), 13);
    cr_expect_gt(route_length(stage, (Vec2){21, 5}, (Vec2){23, 5}), 6.5f);
    cr_expect_lt(route_length(stage, (Vec2){24, 5}, (Vec2){26, 5}), 2.5f);
    cr_expect_gt(route_length(stage, (Vec2){33, 1}, (Vec2){33, 9}), 12);
    stage_free(stage);
}

Test(terrain, routes_start_and_end_on_the_seams_between_tiles)
{
    Stage *stage = stage_create(96, 96);
    stage_add_box(stage, 40, 20, 56, 76);
    stage_build(stage, 0);
    Shortest *graph = shortest_create(&stage->ground, BODY_RADIUS_M);
    const Vec2 points[] = {{32, 32}, {32, 48}, {16, 64}, {64, 64}, {64, 40}, {39.75f, 32}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            cr_expect_leq(route_length(stage, points[i], points[k]),
                          1.06f * shortest_way_m(graph, points[i], points[k]));
        }
    }
    shortest_free(graph);
    stage_free(stage);
}
