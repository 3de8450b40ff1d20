// Smaller runs of the benchmark's trials, with other seeds and sizes, held to their bounds.
#include "bench/trials.h"

#include <criterion/criterion.h>

static void expect_sound(Outcome outcome)
{
    cr_expect_lt(outcome.deepest_overlap_m, 0.1f, "%g m deep", outcome.deepest_overlap_m);
    cr_expect_lt(outcome.deepest_in_wall_m, 0.01f, "%g m deep", outcome.deepest_in_wall_m);
}

static void expect_finished(Outcome outcome, float most_s)
{
    expect_sound(outcome);
    cr_expect_eq(outcome.unfinished, 0, "%u have not arrived", outcome.unfinished);
    cr_expect_lt(outcome.seconds, most_s, "it took %g s", outcome.seconds);
}

Test(realism, speed_falls_with_density_as_weidmann_found)
{
    const float densities[] = {0.5f, 1, 2, 3};
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        Stream stream = trial_stream(densities[i], 3.5f, 11);
        cr_expect_float_eq(stream.per_m2, densities[i], 0.15);
        cr_expect_float_eq(stream.speed_mps, trial_weidmann_mps(densities[i]), 0.15, "%g m/s at %g",
                           stream.speed_mps, densities[i]);
        expect_sound(stream.outcome);
    }
}

Test(realism, doors_let_through_as_many_as_real_ones)
{
    const Door doors[] = {{0.8f, 0.2f, 70, 8}, {1.1f, 2, 70, 2}, {2, 0.5f, 110, 0}};
    for (size_t i = 0; i < COUNT_OF(doors); i++) {
        Flow flow = trial_door(doors[i], 12);
        cr_expect_float_eq(flow.per_m_s, 1.9, 0.4, "%g at %g m", flow.per_m_s, doors[i].width_m);
        expect_finished(flow.outcome, 120);
    }
}

Test(realism, a_circle_of_250_swaps_sides)
{
    expect_finished(trial_circle(250, 13), 130);
}

Test(realism, two_streams_pass_in_a_narrow_corridor)
{
    expect_finished(trial_counter_flow(80, 2.5f, 14), 100);
}

Test(realism, a_crowd_rounds_a_corner)
{
    expect_finished(trial_corner(120, 3, 15), 110);
}

Test(realism, a_packed_ring_gives_way_and_sooner_to_a_principal)
{
    Outcome principal = trial_ring(3, true, 16);
    Outcome extra = trial_ring(3, false, 16);
    expect_finished(principal, 15);
    expect_finished(extra, 40);
    cr_expect_lt(principal.seconds, extra.seconds);
}
