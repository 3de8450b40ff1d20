// The terrain of a 1 km2 town: how long it takes to build and to ask, and how short the walks are.
#include "detour_router.h"
#include "measure.h"
#include "shortest.h"
#include "table.h"
#include "town.h"
#include "trip.h"

#include "model/bounds.h"
#include "space/mesh/tiling.h"
#include "space/walking/walker.h"

#include <malloc.h>
#include <stdio.h>

#define SIDE_M 1000.0f
#define PITCH_M 31.25f
#define ALLOWED_RATIO 1.1f

enum {
    SEED = 3,
    TIMED_TRIPS = 500,
    TIMED_POINTS = 100000,
};

typedef struct {
    float least_m; // in a straight line
    float most_m;
    uint32_t walks;
} Band;

static const Band BANDS[] = {
    {2, 20, 500}, {20, 70, 500}, {70, 250, 100}, {250, 700, 20}, {700, 1400, 10}};

typedef struct {
    const Ground *ground;
    Terrain *terrain;
    Navigator *navigator;
    DetourRouter *detour;
    Trip trips[COUNT_OF(BANDS)][TIMED_TRIPS];
} Course;

typedef struct {
    double sum;
    double worst;
    uint32_t too_long;
} Ratios;

static double seconds(clockid_t clock)
{
    return measure_ns(clock) / 1e9;
}

static double processor_us(void)
{
    return seconds(CLOCK_PROCESS_CPUTIME_ID) * 1e6;
}

static double allocated_mb(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static Terrain *build(const Ground *ground, Workers *workers)
{
    const char *why = "";
    Terrain *terrain = terrain_build(ground, workers, &why);
    if (!terrain) {
        fprintf(stderr, "route_bench: %s\n", why);
        exit(1);
    }
    return terrain;
}

static void time_build(const char *heading, const char *name, const Ground *ground)
{
    double elapsed_s[2];
    double processor_s = 0;
    double size_mb = 0;
    for (uint32_t i = 0; i < COUNT_OF(elapsed_s); i++) {
        Workers *workers = workers_create(i + 1);
        size_mb = -allocated_mb();
        processor_s = -seconds(CLOCK_PROCESS_CPUTIME_ID);
        elapsed_s[i] = -seconds(CLOCK_MONOTONIC);
        Terrain *terrain = build(ground, workers);
        elapsed_s[i] += seconds(CLOCK_MONOTONIC);
        processor_s += seconds(CLOCK_PROCESS_CPUTIME_ID);
        size_mb += allocated_mb();
        terrain_free(terrain);
        workers_free(workers);
    }
    table_row(heading, "%s|%u|%.2f|%.2f|%.2f|%.0f", name, ground->obstacle_count, elapsed_s[0],
              elapsed_s[1], processor_s, size_mb);
}

static void time_builds(const Ground *irregular)
{
    const char *heading =
        "Ground                     |Obstacles|1 thread, s|2 threads, s|Their CPU, s|MB";
    table_begin(heading);
    time_build(heading, "1 km2, no two blocks alike", irregular);
    const float pitches_m[] = {30, PITCH_M, 50};
    for (size_t i = 0; i < COUNT_OF(pitches_m); i++) {
        char name[64];
        snprintf(name, sizeof name, "1 km2, alike every %g m", pitches_m[i]);
        Town town = town_create((TownPlan){SEED, SIDE_M, pitches_m[i], true});
        time_build(heading, name, &town.ground);
        town_free(&town);
    }
    time_build(heading, "Largest, empty", &(Ground){.size = {LIMIT_GROUND_M, LIMIT_GROUND_M}});
}

static DetourRouter *detour_over(const Ground *ground)
{
    Tiling tiling;
    tiling_build(ground, NULL, NULL, &tiling);
    Lattice lattice = tiling.lattice;
    DetourRouter *router =
        detour_router_create(lattice_count(lattice), lattice.side_m, RASTER_CELL_M);
    for (uint32_t i = 0; i < lattice_count(lattice); i++) {
        detour_router_add(router, tiling_tile(&tiling, i), i % lattice.columns,
                          i / lattice.columns);
    }
    tiling_free(&tiling);
    return router;
}

static void time_routes(const Course *course)
{
    const char *heading = "Apart, m   |Route, us|Detour, us";
    table_begin(heading);
    for (size_t band = 0; band < COUNT_OF(BANDS); band++) {
        const Trip *trips = course->trips[band];
        Vec2 corners[ROUTE_CORNERS];
        double start_us = processor_us();
        for (int i = 0; i < TIMED_TRIPS; i++) {
            navigator_route(course->navigator, trips[i].from, trips[i].to, corners, ROUTE_CORNERS);
        }
        double middle_us = processor_us();
        for (int i = 0; i < TIMED_TRIPS; i++) {
            detour_router_length_m(course->detour, trips[i].from, trips[i].to);
        }
        table_row(heading, "%g to %g|%.1f|%.1f", BANDS[band].least_m, BANDS[band].most_m,
                  (middle_us - start_us) / TIMED_TRIPS, (processor_us() - middle_us) / TIMED_TRIPS);
    }
}

static void time_questions(const Course *course)
{
    const char *heading = "About any point of the ground|  us";
    const char *names[] = {"is_free", "nearest_free", "can_reach", "walk_end", "free_run, 10 m"};
    Navigator *navigator = course->navigator;
    table_begin(heading);
    for (size_t question = 0; question < COUNT_OF(names); question++) {
        Random random = random_stream(SEED, "points", "bench");
        double start_us = processor_us();
        for (int i = 0; i < TIMED_POINTS; i++) {
            Vec2 from = course->trips[0][i % TIMED_TRIPS].from;
            Vec2 point = box_random_point((Box){{0, 0}, course->ground->size}, &random);
            switch (question) {
            case 0:
                navigator_is_free(navigator, point);
                break;
            case 1:
                navigator_nearest_free(navigator, point);
                break;
            case 2:
                navigator_can_reach(navigator, from, point);
                break;
            case 3:
                navigator_walk_end(navigator, from, point, &point);
                break;
            default:
                navigator_free_run(navigator, from, vec2_toward(from, point, (Vec2){1, 0}), 10);
            }
        }
        table_row(heading, "%s|%.2f", names[question], (processor_us() - start_us) / TIMED_POINTS);
    }
}

static void note_ratio(Ratios *ratios, float ratio)
{
    ratios->sum += ratio;
    ratios->worst = fmax(ratios->worst, ratio);
    ratios->too_long += ratio > ALLOWED_RATIO;
}

static void measure_walks(const Course *course)
{
    const char *heading = "Apart, m   |Walks|Walked / shortest|Worst|Over 1.1|Detour's path / "
                          "shortest|Worst|Over 1.1";
    Shortest *graph = shortest_create(course->ground, BODY_RADIUS_M);
    table_begin(heading);
    for (size_t i = 0; i < COUNT_OF(BANDS); i++) {
        Band band = BANDS[i];
        Ratios walked = {0};
        Ratios detour = {0};
        for (const Trip *trip = course->trips[i]; trip < course->trips[i] + band.walks; trip++) {
            float shortest_m = shortest_way_m(graph, trip->from, trip->to);
            note_ratio(&walked, trip_walk_m(course->terrain, *trip) / shortest_m);
            note_ratio(&detour,
                       detour_router_length_m(course->detour, trip->from, trip->to) / shortest_m);
        }
        table_row(heading, "%g to %g|%u|%.3f|%.3f|%u|%.3f|%.3f|%u", band.least_m, band.most_m,
                  band.walks, walked.sum / band.walks, walked.worst, walked.too_long,
                  detour.sum / band.walks, detour.worst, detour.too_long);
    }
    shortest_free(graph);
}

int main(void)
{
    Town town = town_create((TownPlan){SEED, SIDE_M, PITCH_M, false});
    printf("A town of %u buildings and %u small things\n\n", town.building_count,
           town.ground.obstacle_count - town.building_count);
    time_builds(&town.ground);

    Course course = {&town.ground, build(&town.ground, NULL), .detour = detour_over(&town.ground)};
    course.navigator = navigator_create(course.terrain);
    Random random = random_stream(SEED, "trips", "bench");
    for (size_t band = 0; band < COUNT_OF(BANDS); band++) {
        for (int i = 0; i < TIMED_TRIPS; i++) {
            course.trips[band][i] = trip_pick(course.terrain, course.navigator, BANDS[band].least_m,
                                              BANDS[band].most_m, &random);
        }
    }
    putchar('\n');
    time_routes(&course);
    putchar('\n');
    time_questions(&course);
    putchar('\n');
    measure_walks(&course);

    detour_router_free(course.detour);
    navigator_free(course.navigator);
    terrain_free(course.terrain);
    town_free(&town);
    return 0;
}
