// Many walkers at once.
#include "stage.h"

Test(crowd, fifty_on_one_spot_ease_apart)
{
    const Vec2 spots[] = {{10, 10}, {0.25f, 0.25f}};
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        Stage *stage = stage_create(20, 20);
        stage_build(stage, 50);
        for (uint32_t walker = 0; walker < stage->count; walker++) {
            stage_place(stage, walker, spots[i]);
        }
        stage_wait(stage, 15);
        cr_expect_lt(stage_overlap(stage), 0.02f, "%g", stage_overlap(stage));
        for (uint32_t walker = 0; walker < stage->count; walker++) {
            cr_expect_lt(stage_distance(stage, walker, spots[i]), 6);
        }
        stage_expect_still(stage);
        stage_free(stage);
    }
}

static void expect_gathering(Stage *stage, Vec2 point, float radius_m)
{
    for (uint32_t i = 0; i < stage->count; i++) {
        stage_send(stage, i, point);
    }
    stage_finish(stage, 30);
    stage_wait(stage, 3);
    float nearest_m = INFINITY;
    for (uint32_t i = 0; i < stage->count; i++) {
        float distance_m = stage_distance(stage, i, point);
        nearest_m = min_float(nearest_m, distance_m);
        cr_expect_lt(distance_m, radius_m, "walker %u is %g m away", i, distance_m);
    }
    cr_expect_lt(nearest_m, 0.5f);
    cr_expect_lt(stage_overlap(stage), 0.02f);
    stage_expect_still(stage);
    stage_free(stage);
}

static Stage *circle_stage(uint32_t count, float radius_m)
{
    Stage *stage = stage_create(40, 40);
    stage_build(stage, count);
    for (uint32_t i = 0; i < count; i++) {
        Vec2 outward = vec2_from_heading(360 * (float)i / (float)count);
        stage_place(stage, i, vec2_along((Vec2){20, 20}, outward, radius_m));
    }
    return stage;
}

Test(crowd, thirty_from_all_sides_settle_around_one_point)
{
    expect_gathering(circle_stage(30, 8), (Vec2){20, 20}, 2.5f);
}

Test(crowd, thirty_from_one_side_settle_around_one_point)
{
    Stage *stage = stage_create(30, 20);
    stage_build(stage, 30);
    stage_place_block(stage, 0, 30, 6, (Vec2){3, 8});
    expect_gathering(stage, (Vec2){20, 10}, 2.5f);
}

Test(crowd, a_throng_settles_from_the_front_and_does_not_file_past_the_point)
{
    Stage *stage = stage_create(30, 20);
    stage_build(stage, 100);
    stage_place_block(stage, 0, 100, 12, (Vec2){8, 6});
    expect_gathering(stage, (Vec2){20, 10}, 4);
}

static void expect_swap(Stage *stage, float speed_mps, float most_s)
{
    for (uint32_t i = 0; i < stage->count; i++) {
        Goal goal = plain_goal(vec2_sub(stage->ground.size, stage_at(stage, i)));
        goal.speed_mps = speed_mps;
        stage_send_to(stage, i, goal);
    }
    stage_finish(stage, most_s);
    cr_expect_lt(stage->deepest_overlap_m, stage->count > 2 ? 0.1f : 0.02f, "%g",
                 stage->deepest_overlap_m);
    stage_free(stage);
}

Test(crowd, two_who_meet_head_on_pass_at_any_speed)
{
    expect_swap(circle_stage(2, 2), 0.4f, 13);
    expect_swap(circle_stage(2, 5), WALKING_MPS, 9);
    expect_swap(circle_stage(2, 10), 5, 6);
}

Test(crowd, a_circle_swaps_sides)
{
    expect_swap(circle_stage(4, 3), WALKING_MPS, 10);
    expect_swap(circle_stage(24, 6), WALKING_MPS, 25);
}

static Stage *door_stage(float door_m, uint32_t count)
{
    Stage *stage = stage_create(40, 10);
    stage_add_box(stage, 20, 0, 20.3f, 5 - door_m / 2);
    stage_add_box(stage, 20, 5 + door_m / 2, 20.3f, 10);
    stage_build(stage, count);
    return stage;
}

// The stage checks on every tick that nobody is pressed into a wall.
Test(crowd, a_jam_drains_through_a_door)
{
    const float doors_m[] = {0.8f, 1.2f, 2};
    for (size_t i = 0; i < COUNT_OF(doors_m); i++) {
        Stage *stage = door_stage(doors_m[i], 60);
        stage_place_block(stage, 0, stage->count, 10, (Vec2){15, 1.85f});
        for (uint32_t walker = 0; walker < stage->count; walker++) {
            Vec2 at = stage_at(stage, walker);
            stage_send(stage, walker, (Vec2){2 * at.x, 1.4f * at.y - 2});
        }
        stage_finish(stage, 25 + (float)stage->count / doors_m[i]);
        cr_expect_lt(stage->deepest_overlap_m, 0.1f, "%g", stage->deepest_overlap_m);
        stage_free(stage);
    }
}

Test(crowd, those_who_are_pressed_into_a_corner_stay_out_of_its_walls_and_get_away)
{
    Stage *stage = stage_create(30, 30);
    stage_add_box(stage, 0, 0, 30, 5);
    stage_add_box(stage, 0, 0, 5, 30);
    stage_build(stage, 48);
    stage_place_block(stage, 0, stage->count, 8, (Vec2){8, 8});
    // They never arrive, and so keep pressing.
    Goal corner = {{5.3f, 5.3f}, .speed_mps = 3, .within_m = 0.1f, .is_endless = true};
    for (uint32_t walker = 0; walker < stage->count; walker++) {
        stage_send_to(stage, walker, corner);
    }
    stage_wait(stage, 8);
    for (uint32_t walker = 0; walker < stage->count; walker++) {
        cr_expect_lt(stage_distance(stage, walker, corner.point), 6);
        uint32_t row = walker / 8;
        stage_send(stage, walker, (Vec2){14 + 1.5f * (float)row, 14 + 1.5f * (float)(walker % 8)});
    }
    stage_finish(stage, 45);
    stage_free(stage);
}

Test(crowd, people_take_turns_at_a_door_for_one)
{
    Stage *stage = door_stage(0.8f, 12);
    stage_place_block(stage, 0, 6, 3, (Vec2){15, 4.3f});
    stage_place_block(stage, 6, 6, 3, (Vec2){24.3f, 4.3f});
    expect_swap(stage, WALKING_MPS, 60);
}

Test(crowd, groups_who_meet_in_an_alley_for_one_go_through_in_turn)
{
    Stage *stage = stage_create(30, 10);
    stage_add_box(stage, 13, 0, 17, 4.6f);
    stage_add_box(stage, 13, 5.4f, 17, 10);
    stage_build(stage, 12);
    stage_place_block(stage, 0, 6, 2, (Vec2){8, 4.65f});
    stage_place_block(stage, 6, 6, 2, (Vec2){20.6f, 4.65f});
    expect_swap(stage, WALKING_MPS, 70);
}

// Here files wedge in a zigzag, which no push undoes.
Test(crowd, throngs_who_meet_in_an_alley_for_one_and_a_half_all_get_through)
{
    for (int start = 0; start < 6; start++) {
        Stage *stage = stage_create(40, 10);
        stage_add_box(stage, 18, 0, 22, 4.5f);
        stage_add_box(stage, 18, 5.4f, 22, 10);
        stage_build(stage, 40);
        stage_place_block(stage, 0, 20, 5, (Vec2){12 - 0.6f * (float)start, 3.6f});
        stage_place_block(stage, 20, 20, 5, (Vec2){25, 3.6f});
        expect_swap(stage, WALKING_MPS, 150);
    }
}

// How far the last row of a column gets in five seconds.
static float march_m(bool has_right_of_way)
{
    Stage *stage = stage_create(50, 4.2f);
    stage_build(stage, 120);
    stage_place_block(stage, 0, stage->count, 6, (Vec2){1, 0.35f});
    for (uint32_t i = 0; i < stage->count; i++) {
        Goal goal = plain_goal((Vec2){15 + 2 * stage_at(stage, i).x, stage_at(stage, i).y});
        goal.has_right_of_way = has_right_of_way;
        stage_send_to(stage, i, goal);
    }
    stage_wait(stage, 5);
    float marched_m = stage->records[2].walked_m;
    stage_free(stage);
    return marched_m;
}

Test(crowd, right_of_way_that_all_have_is_no_faster)
{
    cr_expect_float_eq(march_m(true), march_m(false), 0.3);
}

Test(crowd, each_reaches_its_own_point_behind_those_who_got_there_first)
{
    Stage *stage = stage_create(30, 10);
    stage_build(stage, 48);
    stage_place_block(stage, 0, stage->count, 6, (Vec2){3, 3});
    Vec2 points[MOST_WALKERS] = {0};
    for (uint32_t i = 0; i < stage->count; i++) {
        points[i] = (Vec2){25 - stage_at(stage, i).x, stage_at(stage, i).y};
        stage_send(stage, i, points[i]);
    }
    uint32_t arrivals = 0;
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        stage_tick(stage);
        for (uint32_t i = 0; i < stage->count; i++) {
            arrivals += stage->records[i].arrivals && stage_distance(stage, i, points[i]) < 0.5f;
            stage->records[i].arrivals = 0;
        }
    }
    cr_expect_eq(arrivals, stage->count, "%u", arrivals);
    stage_free(stage);
}

static uint32_t count_moving(const Stage *stage)
{
    uint32_t moving = 0;
    for (uint32_t i = 0; i < stage->count; i++) {
        moving += vec2_length(walkers_velocity(stage->walkers, i)) > 0;
    }
    return moving;
}

Test(crowd, many_who_need_long_routes_set_out_over_a_few_ticks_and_a_principal_first)
{
    Stage *stage = stage_create(200, 40);
    stage_add_box(stage, 100, -1, 101, 36);
    stage_build(stage, 100);
    for (uint32_t i = 0; i < stage->count; i++) {
        uint32_t row = i / 10;
        stage_place(stage, i, (Vec2){2 + 3 * (float)row, 2 + 3 * (float)(i % 10)});
        Goal goal = plain_goal((Vec2){195, 5});
        goal.has_right_of_way = i + 1 == stage->count;
        stage_send_to(stage, i, goal);
    }
    stage_tick(stage);
    cr_expect_lt(count_moving(stage), stage->count / 2);
    cr_expect_gt(walkers_velocity(stage->walkers, 0).x, 0);
    cr_expect_gt(walkers_velocity(stage->walkers, stage->count - 1).x, 0);
    stage_wait(stage, 0.5f);
    cr_expect_eq(count_moving(stage), stage->count);
    stage_free(stage);
}
