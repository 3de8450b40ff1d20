// The order of steps, and what becomes of an arc when one fails.
#include "scenario/play.h"

PLAY_SUITE(arcs, "workshop");

#define UNLOCK "'event': 'Unlock', 'cast': {'who': 'ann', 'door': 'gate'}"
#define FIND_KEY "'event': 'FindKey', 'cast': {'who': 'ann'}"
#define BOB_PAUSES "'event': 'Pause', 'cast': {'who': 'bob'}"

static json_t *until_arc(const char *outcome, double most_seconds)
{
    return play_until(&play, arena_printf(&play.arena, "{'kind': 'arc', 'outcome': '%s'}", outcome),
                      most_seconds);
}

static double start_of(const char *step)
{
    return play_time(&play, arena_printf(&play.arena, "{'kind': 'start', 'step': '%s'}", step));
}

Test(arcs, a_step_waits_for_lower_beats_and_for_its_after)
{
    play_new_arc(
        &play, "tale",
        "'steps': {"
        "'slow': {'beat': 1, 'event': 'Pause', 'cast': {'who': 'ann'}, 'with': {'time': 5}},"
        "'quick': {'beat': 1, " BOB_PAUSES "},"
        "'next': {'beat': 7, " BOB_PAUSES "},"
        "'loose': {'event': 'Pause', 'cast': {'who': 'ida'}},"
        "'follower': {'after': ['quick'], 'event': 'Pause', 'cast': {'who': 'cat'}}}");
    until_arc("done", 8);
    cr_assert_float_eq(start_of("loose"), 0.05, 0.001);
    cr_assert_float_eq(start_of("follower"), 2.1, 0.001);
    cr_assert_float_eq(start_of("next"), 5.1, 0.001);
}

Test(arcs, ends_with_ends_a_step_in_the_same_tick_as_a_success)
{
    play_new_arc(
        &play, "tale",
        "'steps': {'show': {" BOB_PAUSES "},"
        "'watch': {'event': 'Watch', 'cast': {'who': 'ann', 'star': 'bob'}, 'ends_with': 'show'}}");
    until_arc("done", 3);
    cr_assert_eq(play_time(&play, "{'event': 'Watch', 'outcome': 'done'}"),
                 play_time(&play, "{'event': 'Pause', 'outcome': 'done'}"));
    cr_assert_eq(play_state(&play, "ann", "coins"), 4);
}

Test(arcs, a_step_that_never_got_to_start_still_ends_with_the_other)
{
    play_new_arc(&play, "tale",
                 "'steps': {'show': {" BOB_PAUSES "}, 'late': {" UNLOCK ", 'ends_with': 'show'}}");
    until_arc("done", 3);
    cr_assert_eq(play_state(&play, "gate", "open"), 0);
}

Test(arcs, steps_that_want_the_same_actors_in_opposite_order_run_in_turn)
{
    play_new_arc(&play, "tale",
                 "'patience': 1, 'steps': {"
                 "'y': {'event': 'Meet', 'cast': {'a': 'bob', 'b': 'ann'}},"
                 "'x': {'event': 'Meet', 'cast': {'a': 'ann', 'b': 'bob'}}}");
    until_arc("done", 5);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'start', 'step': 'x'}",
                      "{'kind': 'end', 'event': 'Meet', 'outcome': 'done'}",
                      "{'kind': 'start', 'step': 'y'}");
}

Test(arcs, a_variable_is_cast_once_for_the_whole_arc)
{
    play_new_arc(&play, "tale",
                 "'steps': {"
                 "'a': {'event': 'Arrest', 'cast': {'guard': '?cop', 'suspect': 'ann'}},"
                 "'b': {'event': 'Arrest', 'cast': {'guard': '?cop', 'suspect': 'bob'}}}");
    until_arc("done", 5);
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'cast': {'guard': 'near_guard'}}"), 2);
}

Test(arcs, an_open_role_spares_those_whom_the_arc_names)
{
    play_new_arc(&play, "tale",
                 "'steps': {"
                 "'a': {'beat': 1, 'event': 'Arrest', 'cast': {'suspect': 'ann'}},"
                 "'b': {'beat': 2, 'event': 'Pause', 'cast': {'who': 'near_guard'}}}");
    play_until(&play, "{'step': 'a', 'cast': {'guard': 'far_guard'}}", 0.05);
}

Test(arcs, a_false_precondition_blocks_the_arc_until_the_state_changes)
{
    play_new_arc(&play, "tale", "'steps': {'unlock': {" UNLOCK "}}");
    play_expect_why(until_arc("blocked", 0.05), "step 'unlock': `ann.has_key` is false");
    play_for(&play, 20);
    cr_assert_eq(play_count(&play, "{'kind': 'arc'}"), 1);
    play_command(&play, FIND_KEY);
    until_arc("done", 3);
}

Test(arcs, an_open_role_that_nobody_fits_is_named)
{
    play_new_arc(&play, "tale", "'steps': {'unlock': {'event': 'Unlock'}}");
    play_expect_why(until_arc("blocked", 0.05), "who (person) such that `who.has_key`");
}

Test(arcs, a_tree_that_failed_runs_again_only_when_the_state_changes)
{
    play_new_arc(&play, "tale", "'steps': {'try': {'event': 'TryDoor', 'cast': {'who': 'bob'}}}");
    play_expect_why(until_arc("blocked", 1), "`gate.open` is false");
    play_for(&play, 20);
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'step': 'try'}"), 1);
    play_new_arc(&play, "help",
                 "'steps': {'a': {'beat': 1, " FIND_KEY "}, 'b': {'beat': 2, " UNLOCK "}}");
    play_until(&play, "{'kind': 'arc', 'arc': 'tale', 'outcome': 'done'}", 5);
}

Test(arcs, retry_keeps_trying_for_as_long_as_its_patience)
{
    play_new_arc(&play, "tale",
                 "'on_fail': 'retry', 'patience': 10, 'steps': {'try': {'event': 'TryDoor', "
                 "'cast': {'who': 'bob'}}}");
    until_arc("blocked", 13);
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'step': 'try'}"), 8);
}

Test(arcs, skip_goes_on_to_the_next_beat)
{
    play_new_arc(&play, "tale",
                 "'on_fail': 'abort', 'steps': {"
                 "'unlock': {'beat': 1, " UNLOCK
                 ", 'on_fail': 'skip'}, 'next': {'beat': 2, " BOB_PAUSES "}}");
    until_arc("done", 3);
    play_expect_why(play_find(&play, "{'step': 'unlock', 'outcome': 'skipped'}"), "has_key");
}

Test(arcs, abort_stops_the_other_steps_and_waits_for_their_cleanup)
{
    play_new_arc(&play, "tale",
                 "'on_fail': 'abort', 'steps': {"
                 "'toil': {'event': 'Toil', 'cast': {'who': 'ann'}}, 'try': {'event': 'TryDoor', "
                 "'cast': {'who': 'bob'}}}");
    play_expect_why(until_arc("aborted", 2), "step 'try'");
    PLAY_EXPECT_ORDER(&play, "{'text': 'tidied'}", "{'event': 'Toil', 'outcome': 'stopped'}",
                      "{'kind': 'arc'}");
}

Test(arcs, a_preempted_step_cleans_up_waits_and_restarts)
{
    play_new_arc(&play, "tale", "'steps': {'toil': {'event': 'Toil', 'cast': {'who': 'bob'}}}");
    play_for(&play, 1);
    play_command(&play, BOB_PAUSES);
    until_arc("done", 70);
    PLAY_EXPECT_ORDER(&play, "{'event': 'Toil', 'outcome': 'preempted'}",
                      "{'event': 'Pause', 'outcome': 'done'}", "{'kind': 'start', 'step': 'toil'}");
    cr_assert_eq(play_state(&play, "bob", "coins"), 15);
}

Test(arcs, an_arc_is_not_done_until_its_goal_holds)
{
    play_new_arc(
        &play, "tale",
        "'goal': ['bob.coins > 1', 'ann.has_key or gate.open'], 'steps': {'a': {" BOB_PAUSES "}}");
    play_expect_why(until_arc("blocked", 3), "`ann.has_key or gate.open` is false");
    play_command(&play, FIND_KEY);
    until_arc("done", 2);
}

Test(arcs, several_arcs_play_at_once_and_share_actors)
{
    play_new_arc(&play, "one", "'steps': {'a': {" BOB_PAUSES "}}");
    play_new_arc(&play, "two", "'steps': {'b': {" BOB_PAUSES "}, 'c': {" FIND_KEY "}}");
    play_for(&play, 5);
    cr_assert_eq(start_of("a"), start_of("c"));
    cr_assert_gt(start_of("b"), 2);
    cr_assert_eq(play_count(&play, "{'kind': 'arc', 'outcome': 'done'}"), 2);
}

Test(arcs, an_arc_plays_once_at_a_time_and_can_be_stopped)
{
    const char *request =
        "{'op': 'play_arc', 'name': 'tale', 'arc': {'steps': {'a': {" BOB_PAUSES "}}}}";
    const char *stop = "{'op': 'stop', 'arc': 'tale'}";
    cr_assert_eq(play_request(&play, "%s", stop), VERDICT_NOT_PLAYING);
    for (int round = 0; round < 300; round++) {
        cr_assert_eq(play_request(&play, "%s", request), VERDICT_ACCEPTED);
        cr_assert_eq(play_request(&play, "%s", request), VERDICT_BUSY);
        play_tick(&play);
        cr_assert_eq(play_request(&play, "%s", stop), VERDICT_ACCEPTED);
    }
    play_tick(&play);
    cr_assert_eq(play_count(&play, "{'kind': 'arc', 'outcome': 'stopped'}"), 300);
}

Test(arcs, too_many_arcs_are_refused)
{
    int count = 0;
    while (play_request(&play,
                        "{'op': 'play_arc', 'name': 'tale%d', 'arc': {'steps': {'a': {" BOB_PAUSES
                        "}}}}",
                        count) == VERDICT_ACCEPTED) {
        count++;
    }
    cr_assert_eq(count, 256);
    cr_assert_str_eq(text_string(&play.why), "256 arcs are playing, which is the limit");
}

Test(arcs, an_empty_arc_is_done_at_once)
{
    play_new_arc(&play, "tale", "'steps': {}");
    until_arc("done", 0.05);
}
