// Rebuilding a terrain after an edit.
#include "stage.h"

enum {
    SIDE_M = 128, // four tiles
    BLOCKS = 60,
    TRIPS = 200,
    MOST_CORNERS = 64,
};

// No two tiles are alike.
static Stage *scatter_blocks(void)
{
    Stage *stage = stage_create(SIDE_M, SIDE_M);
    Random random = {1};
    for (int i = 0; i < BLOCKS; i++) {
        Vec2 at = box_random_point((Box){.high = {SIDE_M, SIDE_M}}, &random);
        stage_add_box(stage, at.x, at.y, at.x + (float)random_between(&random, 1, 9), at.y + 3);
    }
    return stage;
}

// Rebuilds the terrain of `old` for the ground of `edited`, frees both stages, and returns how many
// tiles it took. The result must answer as a fresh one does, even with the old one gone.
static uint32_t rebuild(Stage *old, Stage *edited)
{
    stage_build(old, 0);
    stage_build(edited, 0);
    const char *why = NULL;
    Terrain *terrain = terrain_rebuild(old->terrain, &edited->ground, NULL, &why);
    cr_assert_not_null(terrain, "%s", why);
    stage_free(old);

    Navigator *navigator = navigator_create(terrain);
    Random random = {2};
    for (int i = 0; i < TRIPS; i++) {
        Vec2 from = box_random_point((Box){.high = edited->ground.size}, &random);
        Vec2 to = box_random_point((Box){.high = edited->ground.size}, &random);
        Vec2 corners[2][MOST_CORNERS];
        uint32_t count = navigator_route(navigator, from, to, corners[0], MOST_CORNERS);
        cr_assert_eq(navigator_route(edited->navigator, from, to, corners[1], MOST_CORNERS), count);
        cr_assert_arr_eq(corners[0], corners[1], count * sizeof(Vec2));
    }
    uint32_t built_count = terrain_built_tile_count(terrain);
    navigator_free(navigator);
    terrain_free(terrain);
    stage_free(edited);
    return built_count;
}

Test(rebuild, the_same_obstacles_in_another_order_build_nothing)
{
    Stage *edited = scatter_blocks();
    Obstacle first = edited->obstacles[0];
    edited->obstacles[0] = edited->obstacles[1];
    edited->obstacles[1] = first;
    cr_expect_eq(rebuild(scatter_blocks(), edited), 0);
}

Test(rebuild, a_new_obstacle_builds_only_the_tiles_that_it_touches)
{
    const struct {
        Box box;
        uint32_t tile_count;
    } cases[] = {
        {{{40, 40}, {55, 55}}, 1},
        {{{50, 40}, {80, 55}}, 2},
        {{{50, 50}, {80, 80}}, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Stage *edited = scatter_blocks();
        Box box = cases[i].box;
        stage_add_box(edited, box.low.x, box.low.y, box.high.x, box.high.y);
        cr_expect_eq(rebuild(scatter_blocks(), edited), cases[i].tile_count);
    }
}

Test(rebuild, a_moved_obstacle_builds_where_it_was_and_where_it_is)
{
    Stage *old = scatter_blocks();
    Stage *edited = scatter_blocks();
    stage_add_box(old, 8, 8, 24, 24);
    stage_add_box(edited, 104, 104, 120, 120);
    cr_expect_eq(rebuild(old, edited), 2);
}

Test(rebuild, a_wider_ground_builds_only_along_its_edge)
{
    Stage *edited = scatter_blocks();
    edited->ground.size.x += 20;
    uint32_t built_count = rebuild(scatter_blocks(), edited);
    cr_expect(built_count > 0 && built_count <= 8, "%u were built", built_count);
}

Test(rebuild, a_refused_ground_leaves_the_old_terrain_whole)
{
    Stage *old = scatter_blocks();
    Stage *edited = scatter_blocks();
    stage_build(old, 0);
    stage_add_box(edited, -1, -1, SIDE_M + 1, SIDE_M + 1);
    const char *why = NULL;
    cr_expect_null(terrain_rebuild(old->terrain, &edited->ground, NULL, &why));
    cr_expect(navigator_is_free(old->navigator, navigator_nearest_free(old->navigator, EAST)));
    stage_free(old);
    stage_free(edited);
}

// The budget of a world's past counts on it.
Test(rebuild, a_terrain_weighs_its_own_mesh_even_if_no_tile_was_built)
{
    Stage *old = scatter_blocks();
    Stage *edited = scatter_blocks();
    stage_add_box(old, 40, 40, 55, 55);
    stage_add_box(edited, 40, 40, 55, 55);
    stage_add_box(edited, 45, 45, 50, 50);
    stage_build(old, 0);
    stage_build(edited, 0);
    Terrain *terrain = terrain_rebuild(old->terrain, &edited->ground, NULL, &(const char *){NULL});
    cr_expect_eq(terrain_built_tile_count(terrain), 0);
    cr_expect_eq(terrain_weigh(terrain), terrain_weigh(edited->terrain));
    terrain_free(terrain);
    stage_free(old);
    stage_free(edited);
}
