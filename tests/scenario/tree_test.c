// How trees run, fail and clean up.
#include "scenario/play.h"

PLAY_SUITE(trees, "workshop");

Test(trees, a_failing_branch_lets_its_siblings_clean_up_first)
{
    play_command(&play, "'event': 'Split', 'cast': {'a': 'ann', 'b': 'bob'}");
    json_t *end = play_until(&play, "{'kind': 'end', 'event': 'Split', 'outcome': 'failed'}", 5);
    play_expect_why(end, "`bob.has_key` is false");
    PLAY_EXPECT_ORDER(&play, "{'text': 'tidied'}", "{'kind': 'end', 'event': 'Split'}");
    cr_assert_float_eq(play_time(&play, "{'text': 'tidied'}"), 2.05, 0.001);
}

Test(trees, halting_a_decorator_halts_its_child)
{
    play_command(&play, "'event': 'Wrapped', 'cast': {'who': 'ann'}");
    play_for(&play, 1);
    play_request(&play, "{'op': 'stop', 'actor': 'ann'}");
    play_until(&play, "{'kind': 'end', 'event': 'Wrapped', 'outcome': 'stopped'}", 2);
    cr_assert_eq(play_count(&play, "{'text': 'tidied'}"), 1);
    cr_assert_eq(play_state(&play, "ann", "busy"), 0);
}

Test(trees, a_timeout_and_a_guard_halt_with_cleanup)
{
    play_command(&play, "'event': 'Wrapped', 'cast': {'who': 'ann'}");
    play_until(&play, "{'text': 'tidied'}", 52);
    cr_assert_float_eq(play_time(&play, "{'text': 'tidied'}"), 51.05, 0.001);

    play_new_arc(&play, "open",
                 "'steps': {'a': {'event': 'FindKey', 'cast': {'who': 'bob'}},"
                 "'b': {'event': 'Unlock', 'cast': {'who': 'bob'}, 'after': 'a'}}");
    play_for(&play, 10);
    cr_assert_eq(play_count(&play, "{'text': 'tidied'}"), 2);
}

Test(trees, cleanup_runs_innermost_first_and_ends_before_the_next_event)
{
    play_command(&play, "'event': 'Nest', 'cast': {'who': 'ann'}");
    play_for(&play, 1);
    play_command(&play, "'event': 'Pause', 'cast': {'who': 'ann'}");
    play_for(&play, 0.5);
    cr_assert(play_view(&play, "ann").is_cleaning_up);
    play_for(&play, 1);
    PLAY_EXPECT_ORDER(
        &play, "{'text': 'inner'}", "{'text': 'outer'}", "{'key': 'busy', 'value': false}",
        "{'event': 'Nest', 'outcome': 'preempted'}", "{'kind': 'start', 'event': 'Pause'}");
    cr_assert_eq(play_count(&play, "{'kind': 'say'}"), 2);
}

Test(trees, cleanup_past_its_deadline_keeps_its_effects)
{
    play_command(&play, "'event': 'Dawdle', 'cast': {'who': 'ann'}");
    play_for(&play, 1);
    play_command(&play, "'event': 'Pause', 'cast': {'who': 'ann'}");
    play_until(&play, "{'kind': 'start', 'event': 'Pause'}", 11);
    cr_assert_float_eq(play_time(&play, "{'text': 'tidied'}"), 11.05, 0.001);
}

Test(trees, set_lasts_while_the_event_runs_and_post_needs_success)
{
    play_command(&play, "'event': 'Toil', 'cast': {'who': 'ann'}");
    play_command(&play, "'event': 'Toil', 'cast': {'who': 'bob'}");
    play_for(&play, 1);
    cr_assert_eq(play_state(&play, "ann", "busy"), 1);
    play_request(&play, "{'op': 'stop', 'actor': 'bob'}");
    play_for(&play, 61);
    cr_assert_eq(play_state(&play, "ann", "busy") + play_state(&play, "bob", "busy"), 0);
    cr_assert_eq(play_state(&play, "ann", "coins"), 13);
    cr_assert_eq(play_state(&play, "bob", "coins"), 5);
}

Test(trees, postconditions_apply_as_one_change)
{
    play_command(&play, "'event': 'Swap', 'cast': {'a': 'ann', 'b': 'bob'}");
    play_for(&play, 2);
    cr_assert_eq(play_state(&play, "ann", "coins"), 5);
    cr_assert_eq(play_state(&play, "bob", "coins"), 3);
}

Test(trees, select_stops_at_the_first_success)
{
    play_command(&play, "'event': 'Choose', 'cast': {'who': 'ann'}");
    play_until(&play, "{'event': 'Choose', 'outcome': 'done'}", 1);
    cr_assert_eq(play_count(&play, "{'kind': 'say'}"), 1);
    cr_assert_eq(play_count(&play, "{'text': 'no key'}"), 1);
}

Test(trees, a_shuffle_runs_each_child_once_a_round)
{
    play_command(&play, "'event': 'Count', 'cast': {'who': 'ann'}");
    play_until(&play, "{'event': 'Count', 'outcome': 'done'}", 1);
    cr_assert_eq(play_count(&play, "{'text': 'a'}"), 3);
    cr_assert_eq(play_count(&play, "{'text': 'b'}"), 3);
}

Test(trees, an_endless_loop_that_takes_no_time_lets_the_tick_end)
{
    play_command(&play, "'event': 'Spin', 'cast': {'who': 'ann'}");
    play_for(&play, 5);
    cr_assert_str_eq(play_event_of(&play, "ann"), "Spin");
}

Test(trees, an_affordance_takes_arguments_and_moves_its_user)
{
    play_command(&play, "'event': 'Knock', 'cast': {'who': 'ann'}");
    play_until(&play, "{'kind': 'say', 'object': 'ann', 'text': 'Open up'}", 15);
    cr_assert_lt(play_distance(&play, "ann", (Vec2){8, 8}), 1.5);
}

Test(trees, go_to_ends_within_half_a_metre)
{
    play_command(&play, "'event': 'Walk', 'cast': {'who': 'ann'}, 'with': {'to': [18, 3]}");
    play_until(&play, "{'event': 'Walk', 'outcome': 'done'}", 40);
    cr_assert_lt(play_distance(&play, "ann", (Vec2){18, 3}), 0.5);
}

Test(trees, a_goal_that_is_walled_off_fails_at_once_and_says_why)
{
    play_command(&play, "'event': 'Walk', 'cast': {'who': 'ann'}, 'with': {'to': [25, 15]}");
    play_expect_why(play_until(&play, "{'event': 'Walk', 'outcome': 'failed'}", 0.05),
                    "walled off");
}

Test(trees, an_actor_placed_in_an_obstacle_is_moved_with_a_warning)
{
    play_expect_why(play_find(&play, "{'kind': 'warning', 'object': 'buried'}"), "free ground");
    cr_assert_gt(play_distance(&play, "buried", (Vec2){6, 17}), 2.2);
    cr_assert_eq(play_count(&play, "{'kind': 'warning'}"), 1);
}

Test(trees, a_chaser_goes_round_the_wall_to_a_target_that_keeps_moving)
{
    play_command(&play, "'event': 'Pace', 'cast': {'who': 'far_guard'}");
    play_command(&play, "'event': 'Hunt', 'cast': {'who': 'cat', 'prey': 'far_guard'}");
    play_until(&play, "{'event': 'Hunt', 'outcome': 'done'}", 20);
    cr_assert_lt(play_distance(&play, "cat", play_view(&play, "far_guard").position), 2);
}
