// Steps that are pinned to a time, and the warnings when they cannot make it.
#include "scenario/play.h"

#include "sim/view_completion.h"

PLAY_SUITE(pins, "workshop");

#define PAUSES(who) "'event': 'Pause', 'cast': {'who': '" who "'}"
// The goal is 7 m off as the crow flies, behind the wall.
#define CAT_WALKS "'event': 'Walk', 'cast': {'who': 'cat'}, 'with': {'to': [17, 2]}"
#define ARC_DONE "{'kind': 'arc', 'outcome': 'done'}"
#define LATE "{'kind': 'warning', 'arc': 'tale'}"

static void store_steps(const char *steps)
{
    play_edit(&play, arena_printf(&play.arena, "{'arcs': {'tale': {'steps': {%s}}}}", steps));
}

// From the arc's start, which is in the first tick.
static double start_of(const char *step)
{
    return play_time(&play, arena_printf(&play.arena, "{'kind': 'start', 'step': '%s'}", step)) -
           0.05;
}

// The only one that is foreseen; with no `why` if there is none.
static Delay foresee(void)
{
    Completion *completion = view_begin_completion(play.sim, &play.model->arcs[0], UINT32_MAX);
    const CompletionView *view = view_continue_completion(completion, UINT32_MAX);
    cr_assert_eq(view->answer, ANSWER_PLAN);
    cr_assert_leq(view->delay_count, 1);
    Delay delay = view->delay_count ? view->delays[0] : (Delay){0};
    delay.why = arena_strdup_optional(&play.arena, delay.why);
    view_end_completion(completion);
    return delay;
}

static void expect_words(const char *why, const char *part)
{
    cr_expect(why && strstr(why, part), "%s", why ? why : "nothing is foreseen");
}

Test(pins, a_step_starts_at_its_time_and_its_cast_waits_for_it)
{
    store_steps(
        "'first': {'beat': 1, " PAUSES("ida") "},"
                                              "'cue': {'beat': 2, 'at': '6s', " PAUSES("ida") "}");
    cr_assert_null(foresee().why);
    play_arc(&play, "tale");
    play_for(&play, 5);
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'event': 'Idle'}"), 0);
    play_until(&play, ARC_DONE, 4);
    cr_assert_float_eq(start_of("cue"), 6, 0.001);
    cr_assert_eq(play_count(&play, LATE), 0);
}

Test(pins, the_cast_goes_back_to_its_routine_when_the_arc_is_stopped)
{
    play_new_arc(&play, "tale", "'steps': {'cue': {'at': 60, " PAUSES("ida") "}}");
    play_for(&play, 2);
    cr_assert_str_eq(play_event_of(&play, "ida"), "nothing");
    play_request(&play, "{'op': 'stop'}");
    play_until(&play, "{'kind': 'start', 'event': 'Idle'}", 4);
}

Test(pins, a_walk_round_a_wall_is_foreseen_to_be_too_long_and_then_is)
{
    store_steps("'walk': {'beat': 1, " CAT_WALKS "}, 'rest': {'beat': 2, " PAUSES(
        "cat") "},"
               "'cue': {'beat': 3, 'at': 10, " PAUSES("bob") "}");
    Delay delay = foresee();
    expect_words(delay.why, "pinned to 10 s");
    expect_words(delay.why, "(cat walks 27 m), then 'rest' takes 2.0 s");
    play_arc(&play, "tale");
    play_until(&play, ARC_DONE, 30);
    cr_assert_leq(delay.earliest_s, start_of("cue"));
    cr_assert_geq(delay.earliest_s, start_of("cue") - 1.5);
    play_expect_why(play_find(&play, LATE), "step 'cue' is pinned to 10 s, but started 1");

    uint32_t count = 0;
    const StepView *cue = &view_arcs(play.sim, &play.arena, &count)->steps[0];
    cr_assert_float_eq(cue->late_ticks / 20.0, start_of("cue") - 10, 0.001);
}

Test(pins, a_shared_actor_and_an_endless_step_are_foreseen)
{
    store_steps("'long': {" PAUSES("ann") ", 'with': {'time': 8}},"
                                          "'cue': {'at': 3, " PAUSES("ann") "}");
    cr_assert_float_eq(foresee().earliest_s, 8, 0.001);
    store_steps("'long': {'event': 'Pace', 'with': null}");
    expect_words(foresee().why, "'long' never ends");
    store_steps("'long': {'ends_with': 'short'}, 'short': {" PAUSES("bob") "}");
    cr_assert_null(foresee().why);
}

Test(pins, steps_that_the_planner_adds_count_and_the_pin_outlives_the_repair)
{
    play_edit(&play, "{'events': {'FindKey': {'planned': true, 'do': 'wait 4s'}}}");
    store_steps("'cue': {'at': 2, 'event': 'Unlock', 'cast': {'who': 'ann', 'door': 'gate'}}");
    cr_assert_float_eq(foresee().earliest_s, 4, 0.001);
    store_steps("'cue': {'at': 7}");
    play_arc(&play, "tale");
    play_until(&play, ARC_DONE, 9);
    cr_assert_lt(play_time(&play, "{'kind': 'start', 'event': 'FindKey'}"), 1);
    cr_assert_float_eq(start_of("cue"), 7, 0.001);
}

Test(pins, a_pin_that_is_moved_while_the_arc_plays_counts_from_the_same_start)
{
    store_steps("'cue': {'at': 20, " PAUSES("bob") "}");
    play_arc(&play, "tale");
    play_for(&play, 2);
    store_steps("'cue': {'at': 5}");
    play_until(&play, ARC_DONE, 6);
    cr_assert_float_eq(start_of("cue"), 5, 0.001);
}

Test(pins, a_step_that_is_pinned_while_it_waits_for_its_cast_does_not_start_early)
{
    store_steps("'cue': {" PAUSES("bob") "}");
    play_command(&play, PAUSES("bob"));
    play_arc(&play, "tale");
    play_for(&play, 1);
    store_steps("'cue': {'at': 5}");
    play_until(&play, ARC_DONE, 7);
    cr_assert_float_eq(start_of("cue"), 5, 0.001);
}

Test(pins, a_late_start_names_what_held_the_cast)
{
    play_command(&play, PAUSES("bob") ", 'with': {'time': 4}");
    play_new_arc(&play, "tale", "'steps': {'cue': {'at': 1, " PAUSES("bob") "}}");
    play_expect_why(play_until(&play, LATE, 5), "bob is busy with Pause");
}

Test(pins, a_blocked_arc_is_not_stalled_while_a_pinned_step_is_to_come)
{
    play_new_arc(&play, "tale",
                 "'steps': {'try': {'event': 'TryDoor', 'cast': {'who': 'ann'}},"
                 "'cue': {'at': 30, " PAUSES("bob") "}}");
    play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", 2);
    uint32_t count = 0;
    cr_assert_eq(view_arcs(play.sim, &play.arena, &count)->stalled_tick, NONE);
}
