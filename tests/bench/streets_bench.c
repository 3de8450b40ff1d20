// Walking alone, among the buildings of a town that grows with its people: 100,000 have a square
// kilometre with 1,024 buildings. Usage: streets_bench [COUNT]
#include "course.h"
#include "measure.h"
#include "table.h"

#include "base/memory.h"

#include <stdio.h>

#define PEOPLE_PER_M2 0.1f
#define BLOCK_M 31.25f
#define NARROWEST_STREET_M 7.0
#define WIDEST_STREET_M 13.0
#define ERRAND_M 60.0f
#define JOURNEY_M 400.0f

#define HEADING "People |Walking, %|Threads|Mean, ms|p99, ms|CPU ns per actor-tick|Mean speed, m/s"

enum {
    // One walk in so many is a journey, and the rest are errands.
    WALKS_PER_JOURNEY = 20,
    // Long enough for all to have set out.
    WARM_UP_TICKS = 200,
    MEASURED_TICKS = 200,
};

typedef struct {
    Course *course;
    Navigator *navigator;
    Random random;
} Town;

static Town town_create(uint32_t count)
{
    Town town = {.random = random_stream(1, "town", "everything")};
    float side_m = sqrtf((float)count / PEOPLE_PER_M2);
    uint32_t blocks = (uint32_t)(side_m / BLOCK_M);
    Box *buildings = MEMORY_NEW(Box, blocks * blocks);
    for (uint32_t i = 0; i < blocks * blocks; i++) {
        uint32_t row = i / blocks;
        Vec2 corner = {(float)(i % blocks) * BLOCK_M, (float)row * BLOCK_M};
        Box setbacks = {{NARROWEST_STREET_M / 2, NARROWEST_STREET_M / 2},
                        {WIDEST_STREET_M / 2, WIDEST_STREET_M / 2}};
        buildings[i].low = vec2_add(corner, box_random_point(setbacks, &town.random));
        buildings[i].high = vec2_sub(vec2_add(corner, (Vec2){BLOCK_M, BLOCK_M}),
                                     box_random_point(setbacks, &town.random));
    }
    Box ground = {{0, 0}, {side_m, side_m}};
    town.course = course_create(ground.high, buildings, blocks * blocks, count);
    town.navigator = navigator_create(town.course->terrain);
    free(buildings);
    for (uint32_t placed = 0; placed < count;) {
        Vec2 at = box_random_point(ground, &town.random);
        if (navigator_is_free(town.navigator, at)) {
            course_place(town.course, placed++, at);
        }
    }
    walkers_refresh(town.course->walkers);
    return town;
}

static void send_somewhere(Town *town, uint32_t walker)
{
    float range_m = random_below(&town->random, WALKS_PER_JOURNEY) ? ERRAND_M : JOURNEY_M;
    Box range = {{-range_m, -range_m}, {range_m, range_m}};
    Vec2 point;
    do {
        point = vec2_add(course_at(town->course, walker), box_random_point(range, &town->random));
    } while (!navigator_is_free(town->navigator, point));
    course_send(town->course, walker, course_goal(point));
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Only the step is timed. Whoever arrives sets out again.
static void run(Town *town, uint32_t walking, uint32_t threads)
{
    Walkers *walkers = town->course->walkers;
    Workers *workers = workers_create(threads);
    walkers_use_workers(walkers, workers);
    double steps_ms[MEASURED_TICKS];
    double total_ms = 0;
    double processor_ns = 0;
    for (int tick = -WARM_UP_TICKS; tick < MEASURED_TICKS; tick++) {
        double start_processor_ns = measure_ns(CLOCK_PROCESS_CPUTIME_ID);
        double start_ns = measure_ns(CLOCK_MONOTONIC);
        WalkReports reports = walkers_step(walkers);
        if (tick >= 0) {
            steps_ms[tick] = (measure_ns(CLOCK_MONOTONIC) - start_ns) / 1e6;
            processor_ns += measure_ns(CLOCK_PROCESS_CPUTIME_ID) - start_processor_ns;
            total_ms += steps_ms[tick];
        }
        for (uint32_t i = 0; i < reports.count; i++) {
            send_somewhere(town, reports.items[i].walker);
        }
    }
    workers_free(workers);

    double speeds_mps = 0;
    for (uint32_t walker = 0; walker < walking; walker++) {
        speeds_mps += vec2_length(walkers_velocity(walkers, walker));
    }
    qsort(steps_ms, MEASURED_TICKS, sizeof *steps_ms, compare_doubles);
    uint32_t count = town->course->count;
    table_row(HEADING, "%u|%.0f|%u|%.1f|%.1f|%.0f|%.2f", count, 100.0 * walking / count, threads,
              total_ms / MEASURED_TICKS, steps_ms[MEASURED_TICKS * 99 / 100 - 1],
              processor_ns / count / MEASURED_TICKS, speeds_mps / max_u32(walking, 1));
}

static void report_town(uint32_t count)
{
    Town town = town_create(count);
    run(&town, 0, 1);
    for (uint32_t walker = 0; walker < count; walker++) {
        send_somewhere(&town, walker);
    }
    run(&town, count, 1);
    run(&town, count, 2);
    navigator_free(town.navigator);
    course_free(town.course);
}

int main(int argc, char **argv)
{
    uint32_t count = measure_read_count(argc, argv, 0);
    puts("The walkers' step in a town\n");
    table_begin(HEADING);
    report_town(count ? count : 10000);
    if (!count) {
        report_town(100000);
    }
    return 0;
}
