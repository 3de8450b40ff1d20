// Arcs of hundreds of steps, which the planner looks at less often.
#include "scenario/play.h"

PLAY_SUITE(long_arcs, "well");

#define DONE "{'kind': 'arc', 'outcome': 'done'}"
#define REPLANNED "{'kind': 'plan', 'outcome': 'replanned'}"

// Ann nods in a chain of steps, but sips in one and bars herself in in another, unless that is 0.
static void play_chain(uint32_t count, uint32_t sip, uint32_t bar)
{
    Text steps = {0};
    text_printf(&steps, "'steps': {'s0': {'event': 'Nod', 'cast': {'who': 'ann'}}");
    for (uint32_t i = 1; i < count; i++) {
        const char *other = i == bar ? "Bar" : "Nod";
        text_printf(&steps, ", 's%u': {'event': '%s', 'cast': {'who': 'ann'}, 'after': 's%u'}", i,
                    i == sip ? "Sip" : other, i - 1);
    }
    text_printf(&steps, "}");
    play_new_arc(&play, "tale", text_string(&steps));
    ARRAY_FREE(&steps);
}

static void spill_after(uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++) {
        play_tick(&play);
    }
    play_command(&play, "'event': 'Spill', 'cast': {'who': 'cat', 'whose': 'ann'}");
}

Test(long_arcs, each_step_starts_in_the_tick_after_its_beat_and_its_after_are_over)
{
    enum {
        BEATS = 400
    };
    Text steps = {0};
    for (uint32_t beat = 1; beat <= BEATS; beat++) {
        text_printf(&steps,
                    "%s'a%u': {'beat': %u, 'event': 'Nod', 'cast': {'who': 'ann'}, 'after': 'b%u'},"
                    "'b%u': {'beat': %u, 'event': 'Nod', 'cast': {'who': 'bob'}},"
                    "'c%u': {'event': 'Nod', 'cast': {'who': 'cat'}, 'after': ['a%u', 'b%u']}",
                    beat > 1 ? "," : "'steps': {", beat, beat, beat, beat, beat, beat, beat, beat);
    }
    text_printf(&steps, "}");
    play_new_arc(&play, "tale", text_string(&steps));
    ARRAY_FREE(&steps);
    play_until(&play, DONE, 45);

    uint32_t start_count = 0;
    for (size_t i = 0; i < json_array_size(play.lines); i++) {
        const json_t *line = json_array_get(play.lines, i);
        if (play_matches(line, "{'kind': 'start', 'arc': 'tale'}")) {
            const char *step = json_string_value(json_object_get(line, "step"));
            long tick = 2 * strtol(step + 1, NULL, 10) + (step[0] == 'c') - (step[0] == 'b');
            cr_assert_float_eq(json_number_value(json_object_get(line, "t")), 0.05 * (double)tick,
                               0.001, "%s", step);
            start_count++;
        }
    }
    cr_assert_eq(start_count, 3 * BEATS);
}

Test(long_arcs, a_far_step_that_is_spoilt_is_provided_for_within_a_rest)
{
    play_chain(640, 600, 0);
    spill_after(2);
    double planned = json_number_value(json_object_get(play_until(&play, REPLANNED, 1), "t"));
    cr_assert_float_eq(planned, 0.05 + 0.05 * 640 / 64, 0.001);
    play_until(&play, DONE, 35);
    cr_assert_eq(play_count(&play, "{'outcome': 'blocked'}"), 0);
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'event': 'Fetch'}"), 1);
}

Test(long_arcs, a_step_that_is_blocked_cuts_the_rest_short)
{
    play_chain(640, 4, 0);
    spill_after(2);
    play_until(&play, "{'kind': 'end', 'event': 'Sip', 'outcome': 'done'}", 2);
    cr_assert_float_eq(play_time(&play, REPLANNED),
                       play_time(&play, "{'step': 's4', 'outcome': 'blocked'}") + 0.05, 0.001);
}

Test(long_arcs, after_meddling_no_step_changes_the_world_before_a_look)
{
    play_chain(640, 600, 6);
    spill_after(2);
    play_until(&play, "{'kind': 'end', 'event': 'Bar'}", 2);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'end', 'event': 'Fetch'}",
                      "{'kind': 'start', 'event': 'Bar'}");
}

Test(long_arcs, one_of_up_to_127_steps_has_no_rest)
{
    play_chain(127, 100, 0);
    spill_after(1);
    play_until(&play, REPLANNED, 1);
    cr_assert_float_eq(play_time(&play, REPLANNED),
                       play_time(&play, "{'kind': 'end', 'event': 'Spill'}") + 0.05, 0.001);
}

Test(long_arcs, one_that_is_restored_or_edited_plays_on_the_same)
{
    play_chain(1500, 0, 0);
    play_for(&play, 1);
    Snapshot snapshot = sim_save(play.sim);
    play_for(&play, 2);
    uint64_t straight = sim_hash(play.sim);
    sim_restore(play.sim, snapshot);
    free(snapshot.bytes);
    play_for(&play, 1);
    play_edit(&play, "{'title': 'Another'}");
    play_for(&play, 1);
    cr_assert_eq(sim_hash(play.sim), straight);
}
