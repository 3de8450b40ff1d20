// How like real people the walkers are. Usage: realism_bench [DIRECTORY], where the plots go.
#include "measure.h"
#include "plot.h"
#include "table.h"
#include "trials.h"

#include <stdio.h>

#define STREAMS "Corridor, m|People per m2|Speed, m/s|Weidmann, m/s|Difference"
#define DOORS "Door, m|Wall, m|Least flow|Mean flow|Most flow|Deepest overlap, cm|In a wall, cm"
#define KNOTS                                                                                  \
    "Scene                                  |Longest time, s|Not arrived|Deepest overlap, cm|" \
    "In a wall, cm"

enum {
    SEEDS = 3,
    DENSITIES = 6,
    DOOR_WIDTHS = 5,
    CURVE_POINTS = 34,
};

static Outcome worse(Outcome a, Outcome b)
{
    return (Outcome){max_float(a.seconds, b.seconds), a.unfinished + b.unfinished,
                     max_float(a.deepest_overlap_m, b.deepest_overlap_m),
                     max_float(a.deepest_in_wall_m, b.deepest_in_wall_m)};
}

static void measure_streams(float width_m, Vec2 speeds[DENSITIES])
{
    for (int i = 0; i < DENSITIES; i++) {
        Vec2 mean = {0, 0};
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            Stream stream = trial_stream(0.5f * (float)(i + 1), width_m, seed);
            mean = vec2_along(mean, (Vec2){stream.per_m2, stream.speed_mps}, 1.0f / SEEDS);
        }
        float real_mps = trial_weidmann_mps(mean.x);
        table_row(STREAMS, "%g|%.2f|%.2f|%.2f|%+.2f", width_m, mean.x, mean.y, real_mps,
                  mean.y - real_mps);
        speeds[i] = mean;
    }
}

static bool report_streams(const char *directory)
{
    puts("Speed against density\n");
    table_begin(STREAMS);
    Vec2 wide[DENSITIES];
    Vec2 narrow[DENSITIES];
    measure_streams(6, wide);
    measure_streams(2, narrow);
    Vec2 curve[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++) {
        float per_m2 = 0.1f * (float)(i + 1);
        curve[i] = (Vec2){per_m2, trial_weidmann_mps(per_m2)};
    }
    Plot plot = {
        .x = {"People per m²", 0.5f, 7},
        .y = {"Speed, m/s", 0.25f, 6},
        .wanted = {"Weidmann ± 0.15", curve, CURVE_POINTS},
        .tolerance = 0.15f,
        .measured = {{"6 m corridor", wide, DENSITIES}, {"2 m corridor", narrow, DENSITIES}},
    };
    return !directory || plot_write(&plot, directory, "walking-speed.svg");
}

static void measure_doors(float depth_m, Vec2 flows[DOOR_WIDTHS])
{
    const float widths_m[DOOR_WIDTHS] = {0.8f, 1, 1.2f, 1.6f, 2};
    for (int i = 0; i < DOOR_WIDTHS; i++) {
        Outcome worst = {0};
        float least = INFINITY;
        float most = 0;
        float mean = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            Flow flow = trial_door((Door){widths_m[i], depth_m, .people = 150, .fan_m = 10}, seed);
            worst = worse(worst, flow.outcome);
            least = min_float(least, flow.per_m_s);
            most = max_float(most, flow.per_m_s);
            mean += flow.per_m_s / SEEDS;
        }
        table_row(DOORS, "%g|%g|%.2f|%.2f|%.2f|%.1f|%.1f", widths_m[i], depth_m, least, mean, most,
                  100 * worst.deepest_overlap_m, 100 * worst.deepest_in_wall_m);
        flows[i] = (Vec2){widths_m[i], mean};
    }
}

static bool report_doors(const char *directory)
{
    puts("\nFlow through doors, in people per metre per second\n");
    table_begin(DOORS);
    Vec2 thin[DOOR_WIDTHS];
    Vec2 deep[DOOR_WIDTHS];
    measure_doors(0.3f, thin);
    measure_doors(2.8f, deep);
    const Vec2 band[] = {{0.7f, 1.9f}, {2.1f, 1.9f}};
    Plot plot = {
        .x = {"Width of the door, m", 0.4f, 6},
        .y = {"People per metre per second", 0.5f, 5},
        .wanted = {"1.5 to 2.3", band, COUNT_OF(band)},
        .tolerance = 0.4f,
        .measured = {{"0.3 m wall", thin, DOOR_WIDTHS}, {"2.8 m passage", deep, DOOR_WIDTHS}},
    };
    return !directory || plot_write(&plot, directory, "walking-flow.svg");
}

static void report_knots(void)
{
    const char *const names[] = {
        "250 swap sides of a circle",          "200 in counter-flow, 4 m corridor",
        "100 in counter-flow, 2 m corridor",   "500 round a corner, 4 m corridor",
        "Into three rings, with right of way", "Into three rings, without",
    };
    Outcome worst[COUNT_OF(names)] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const Outcome outcomes[COUNT_OF(names)] = {
            trial_circle(250, seed),          trial_counter_flow(200, 4, seed),
            trial_counter_flow(100, 2, seed), trial_corner(500, 4, seed),
            trial_ring(3, true, seed),        trial_ring(3, false, seed),
        };
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            worst[i] = worse(worst[i], outcomes[i]);
        }
    }
    puts("\nKnots\n");
    table_begin(KNOTS);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        table_row(KNOTS, "%s|%.0f|%u|%.1f|%.1f", names[i], worst[i].seconds, worst[i].unfinished,
                  100 * worst[i].deepest_overlap_m, 100 * worst[i].deepest_in_wall_m);
    }
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        fputs("usage: realism_bench [DIRECTORY]\n", stderr);
        return 2;
    }
    if (!report_streams(argv[1]) || !report_doors(argv[1])) {
        return 1;
    }
    report_knots();
    return 0;
}
