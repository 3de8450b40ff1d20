// One walker at a time, among walls and people who stand.
#include "stage.h"

static Stage *open_stage(uint32_t count)
{
    Stage *stage = stage_create(20, 20);
    stage_build(stage, count);
    return stage;
}

Test(walk, speeds_up_gently_and_comes_to_rest_by_the_point)
{
    const float speeds_mps[] = {0.3f, WALKING_MPS, 5};
    for (size_t i = 0; i < COUNT_OF(speeds_mps); i++) {
        Stage *stage = open_stage(1);
        stage_place(stage, 0, (Vec2){17, 10});
        Goal goal = plain_goal((Vec2){3, 10});
        goal.speed_mps = speeds_mps[i];
        stage_send_to(stage, 0, goal);
        stage_tick(stage);
        cr_expect_lt(vec2_length(walkers_velocity(stage->walkers, 0)), 0.35f);
        stage_finish(stage, 14 / goal.speed_mps + 1.5f);
        cr_expect_leq(stage_distance(stage, 0, goal.point), goal.within_m);
        stage_wait(stage, 1);
        cr_expect_lt(stage_distance(stage, 0, goal.point), goal.within_m);
        cr_expect_lt(stage->records[0].walked_m, 14.05f);
        cr_expect_float_eq(stage->records[0].turned_degrees, 180, 5);
        stage_expect_still(stage);
        stage_free(stage);
    }
}

Test(walk, a_goal_in_or_beside_an_obstacle_ends_at_the_nearest_place)
{
    const Vec2 goals[] = {{8.6f, 10}, {7.9f, 10}, {10, 11.7f}};
    const Vec2 ends[] = {{7.75f, 10}, {7.75f, 10}, {10, 12.25f}};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        Stage *stage = stage_create(20, 20);
        stage_add_box(stage, 8, 8, 12, 12);
        stage_build(stage, 1);
        Vec2 start = {2, 13};
        stage_place(stage, 0, start);
        stage_send(stage, 0, goals[i]);
        stage_finish(stage, 8);
        cr_expect_leq(stage_distance(stage, 0, ends[i]), 0.32f);
        cr_expect_lt(stage->records[0].walked_m, vec2_distance(start, ends[i]));
        cr_expect_lt(stage->records[0].turned_degrees, 45);
        stage_free(stage);
    }
}

Test(walk, a_walled_off_goal_fails_at_once_but_one_in_the_wall_does_not)
{
    Stage *stage = stage_create(20, 20);
    stage_add_courtyard(stage, (Box){{6, 6}, {16, 16}}, 2);
    stage_build(stage, 1);
    stage_place(stage, 0, (Vec2){2, 11});
    stage_send(stage, 0, (Vec2){2, 2});
    Goal inside = plain_goal((Vec2){11, 11});
    cr_expect_not(walkers_go(stage->walkers, 0, &inside));
    cr_expect_not(walkers_destination(stage->walkers, 0, &inside.point));

    stage_send(stage, 0, (Vec2){7.9f, 11});
    stage_finish(stage, 5);
    cr_expect_leq(stage_distance(stage, 0, (Vec2){5.75f, 11}), 0.32f);
    stage_free(stage);
}

Test(walk, finds_the_way_through_a_maze_of_more_corners_than_it_keeps)
{
    Stage *stage = stage_create(26, 8);
    for (int i = 1; i <= 12; i++) {
        float south = i % 2 ? 1.2f : -1.2f;
        stage_add_box(stage, 2 * (float)i, south, 2 * (float)i + 0.05f, south + 8);
    }
    stage_build(stage, 2);
    stage_place(stage, 0, (Vec2){1, 4});
    stage_place_sized(stage, 1, (Vec2){25, 4}, 0.45f);
    stage_send(stage, 0, (Vec2){25, 2});
    stage_send(stage, 1, (Vec2){1, 6});
    stage_finish(stage, 90);
    cr_expect_lt(stage->records[0].walked_m, 100);
    stage_free(stage);
}

Test(walk, a_chaser_takes_the_way_round_a_wall)
{
    Stage *stage = stage_create(20, 20);
    stage_add_box(stage, 10, -1, 10.05f, 16);
    stage_build(stage, 1);
    stage_place(stage, 0, (Vec2){9, 3});
    Goal goal = {.speed_mps = 4, .within_m = 0.3f, .is_endless = true};
    for (int tick = 0; tick < 12 * TICKS_PER_SECOND; tick++) {
        goal.point = vec2_add((Vec2){12, 4}, vec2_from_heading((float)tick * 3));
        stage_send_to(stage, 0, goal);
        stage_tick(stage);
    }
    cr_expect_lt(stage_distance(stage, 0, goal.point), 0.6f);
    cr_expect_eq(stage->records[0].arrivals, 0);
    stage_free(stage);
}

Test(walk, keeps_beside_a_companion)
{
    Stage *stage = open_stage(2);
    stage_place(stage, 0, (Vec2){2, 10});
    stage_place(stage, 1, (Vec2){1, 12});
    stage_send(stage, 0, (Vec2){19, 10});
    Goal beside = {.speed_mps = 2, .within_m = 0.1f, .is_endless = true};
    for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
        beside.point = vec2_add(stage_at(stage, 0), (Vec2){0, 0.7f});
        stage_send_to(stage, 1, beside);
        stage_tick(stage);
    }
    cr_expect_lt(stage_distance(stage, 1, beside.point), 0.15f);
    cr_expect_gt(walkers_facing(stage->walkers, 1).x, 0.99f);
    stage_free(stage);
}

Test(walk, takes_a_seat_between_two_others_and_leaves_it)
{
    const Vec2 starts[] = {{10, 5}, {10, 14}, {4, 9.7f}, {11.5f, 9.7f}};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Stage *stage = stage_create(20, 20);
        stage_add_box(stage, 8.8f, 10, 11.2f, 10.5f);
        stage_build(stage, 3);
        stage_place(stage, 0, starts[i]);
        for (uint32_t seated = 1; seated <= 2; seated++) {
            stage_place(stage, seated, (Vec2){seated == 1 ? 9.2f : 10.8f, 9.75f});
            walkers_fix(stage->walkers, seated, true);
        }
        Goal seat = {.point = {10, 9.75f}, .speed_mps = WALKING_MPS, .is_exact = true};
        stage_send_to(stage, 0, seat);
        stage_finish(stage, 12);
        stage_wait(stage, 1);
        cr_expect_lt(stage_distance(stage, 0, seat.point), 0.03f);
        stage_send(stage, 0, starts[i]);
        stage_finish(stage, 12);
        cr_expect_eq(stage->records[1].walked_m + stage->records[2].walked_m, 0);
        cr_expect_lt(stage->deepest_overlap_m, 0.02f);
        stage_free(stage);
    }
}

Test(walk, whoever_stands_on_an_exact_goal_gives_way_without_turning)
{
    Stage *stage = open_stage(2);
    Goal goal = {.point = {10, 10}, .speed_mps = WALKING_MPS, .is_exact = true};
    stage_place(stage, 0, (Vec2){10, 6});
    stage_place(stage, 1, goal.point);
    stage_send_to(stage, 0, goal);
    stage_finish(stage, 10);
    stage_wait(stage, 1);
    cr_expect_lt(stage_distance(stage, 0, goal.point), 0.05f);
    cr_expect_lt(stage->records[1].walked_m, 1);
    cr_expect_eq(stage->records[1].turned_degrees, 0);
    stage_free(stage);
}

Test(walk, keeps_an_exact_spot_for_a_moment_and_then_gives_way)
{
    Stage *stage = open_stage(2);
    Goal spot = {.point = {10, 10}, .speed_mps = WALKING_MPS, .is_exact = true};
    stage_place(stage, 0, (Vec2){9, 10});
    stage_place(stage, 1, (Vec2){10.6f, 10});
    stage_send_to(stage, 0, spot);
    stage_finish(stage, 3);
    spot.has_right_of_way = true;
    stage_send_to(stage, 1, spot);
    stage_wait(stage, 0.9f);
    cr_expect_lt(stage_distance(stage, 0, spot.point), 0.03f);
    stage_finish(stage, 5);
    cr_expect_lt(stage_distance(stage, 1, spot.point), 0.03f);
    stage_free(stage);
}

Test(walk, makes_do_with_an_exact_spot_that_a_fixed_walker_crowds)
{
    Stage *stage = open_stage(2);
    Goal spot = {.point = {10, 10}, .speed_mps = WALKING_MPS, .is_exact = true};
    stage_place(stage, 0, (Vec2){7, 9});
    stage_place(stage, 1, (Vec2){10.4f, 10});
    walkers_fix(stage->walkers, 1, true);
    stage_send_to(stage, 0, spot);
    stage_finish(stage, 10);
    cr_expect_lt(stage_distance(stage, 0, spot.point), 0.15f);
    stage_free(stage);
}

Test(walk, is_stuck_when_a_fixed_walker_blocks_the_only_door)
{
    Stage *stage = stage_create(20, 1);
    stage_build(stage, 2);
    stage_place(stage, 0, (Vec2){5, 0.5f});
    stage_place(stage, 1, (Vec2){10, 0.5f});
    walkers_fix(stage->walkers, 1, true);
    stage_send(stage, 0, (Vec2){15, 0.5f});
    stage_wait(stage, 25);
    cr_expect_eq(stage->records[0].stuck, 1);
    cr_expect_eq(stage->records[0].arrivals, 0);
    cr_expect_lt(stage->deepest_overlap_m, 0.02f);
    stage_free(stage);
}

Test(walk, goes_round_someone_who_stands_just_short_of_the_point)
{
    Stage *stage = open_stage(2);
    Vec2 point = {10, 10};
    stage_place(stage, 0, (Vec2){5, 10});
    stage_place(stage, 1, (Vec2){9.6f, 10});
    stage_send(stage, 0, point);
    stage_finish(stage, 8);
    cr_expect_leq(stage_distance(stage, 0, point), 0.3f);
    stage_free(stage);
}

Test(walk, gets_past_a_row_of_people_whether_fixed_or_not)
{
    for (int is_fixed = 0; is_fixed < 2; is_fixed++) {
        Stage *stage = open_stage(10);
        stage_place(stage, 0, (Vec2){5, 10});
        stage_place_block(stage, 1, 9, 9, (Vec2){10, 7});
        for (uint32_t i = 1; i < stage->count; i++) {
            walkers_fix(stage->walkers, i, is_fixed);
        }
        stage_send(stage, 0, (Vec2){15, 10});
        Vec2 places[10] = {0};
        for (uint32_t i = 1; i < stage->count; i++) {
            places[i] = stage_at(stage, i);
        }
        stage_finish(stage, 16);
        cr_expect_leq(stage_distance(stage, 0, (Vec2){15, 10}), 0.3f);
        for (uint32_t i = 1; i < stage->count; i++) {
            cr_expect_leq(stage->records[i].walked_m, is_fixed ? 0 : 1.5f);
            cr_expect_leq(stage_distance(stage, i, places[i]), 0.25f);
        }
        stage_free(stage);
    }
}

Test(walk, someone_who_blocks_an_alley_leaves_it_and_comes_back)
{
    Stage *stage = stage_create(20, 10);
    stage_add_box(stage, 8, 0, 11, 4.6f);
    stage_add_box(stage, 8, 5.4f, 11, 10);
    stage_build(stage, 2);
    Vec2 place = {10, 5};
    stage_place(stage, 0, (Vec2){4, 5});
    stage_place(stage, 1, place);
    stage_send(stage, 0, (Vec2){18, 5});
    stage_finish(stage, 20);
    stage_wait(stage, 3);
    cr_expect_gt(stage->records[1].walked_m, 2);
    cr_expect_lt(stage_distance(stage, 1, place), 0.1f);
    stage_expect_still(stage);
    stage_free(stage);
}

Test(walk, a_principal_gets_through_an_audience)
{
    Stage *stage = stage_create(20, 7);
    stage_build(stage, 41);
    stage_place(stage, 0, (Vec2){4, 3.5f});
    stage_place_block(stage, 1, 40, 10, (Vec2){8, 0.35f});
    Goal goal = plain_goal((Vec2){14, 3.5f});
    goal.has_right_of_way = true;
    stage_send_to(stage, 0, goal);
    stage_finish(stage, 14);
    cr_expect_lt(stage->deepest_overlap_m, 0.1f);
    stage_free(stage);
}

Test(walk, turns_when_asked_and_can_back_away)
{
    Stage *stage = open_stage(1);
    stage_place(stage, 0, (Vec2){10, 10});
    cr_expect(walkers_face(stage->walkers, 0, EAST));
    cr_expect_not(walkers_face(stage->walkers, 0, (Vec2){-1, 0}));
    stage_wait(stage, 1);
    cr_expect_eq(stage->records[0].turns, 1);

    Goal goal = plain_goal((Vec2){13, 10});
    goal.keeps_facing = true;
    stage_send_to(stage, 0, goal);
    stage_finish(stage, 4);
    cr_expect_eq(walkers_facing(stage->walkers, 0).x, -1);
    cr_expect_eq(stage->records[0].turns, 1);
    stage_free(stage);
}

Test(walk, one_who_is_moved_stays_there_and_minds_the_wall_beside_it)
{
    Stage *stage = open_stage(2);
    stage_place(stage, 0, (Vec2){10, 10});
    stage_place(stage, 1, (Vec2){14, 10});
    stage_wait(stage, 1);
    walkers_move(stage->walkers, 0, (Vec2){5, 5});
    stage_expect_still(stage);

    walkers_move(stage->walkers, 0, (Vec2){5, BODY_RADIUS_M});
    walkers_move(stage->walkers, 1, (Vec2){5, 2 * BODY_RADIUS_M});
    stage_wait(stage, 3);
    cr_expect_lt(stage_overlap(stage), 0.02f);
    stage_free(stage);
}
