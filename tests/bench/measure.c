#include "measure.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "model/bounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OVERLAP_M 0.05f

enum {
    FEWEST_ACTORS = 10,
    WARM_UP_TICKS = 3 * TICKS_PER_SECOND,
    MEASURED_SECONDS = 7,
    MEASURED_TICKS = MEASURED_SECONDS * TICKS_PER_SECOND,
};

typedef struct {
    Vec2 position;
    Vec2 goal;
    uint32_t goals_reached;
} Wanderer;

typedef struct {
    const Contender *contender;
    const Scene *scene;
    void *crowd;
    Wanderer *wanderers;
} Run;

uint32_t measure_read_count(int argc, char **argv, uint32_t fallback)
{
    if (argc == 1) {
        return fallback;
    }
    long count = strtol(argv[1], NULL, 10);
    if (argc > 2 || count < FEWEST_ACTORS || count > LIMIT_OBJECTS) {
        fprintf(stderr, "usage: %s [COUNT], from %d to %d\n", argv[0], FEWEST_ACTORS,
                LIMIT_OBJECTS);
        exit(2);
    }
    return (uint32_t)count;
}

static void send_on(const Run *run, uint32_t id)
{
    Wanderer *wanderer = &run->wanderers[id];
    wanderer->goal = scene_goal(run->scene, id, wanderer->goals_reached);
    run->contender->send(run->crowd, id, wanderer->goal);
}

// Returns how much nearer to their goals all have come.
static double observe(const Run *run)
{
    double gained_m = 0;
    for (uint32_t id = 0; id < run->scene->count; id++) {
        Wanderer *wanderer = &run->wanderers[id];
        float before_m = vec2_distance(wanderer->position, wanderer->goal);
        wanderer->position = run->contender->position(run->crowd, id);
        float left_m = vec2_distance(wanderer->position, wanderer->goal);
        gained_m += before_m - left_m;
        if (left_m < SCENE_ARRIVAL_M) {
            wanderer->goals_reached++;
            send_on(run, id);
        }
    }
    return gained_m;
}

static int compare_eastings(const void *a, const void *b)
{
    float difference = ((const Wanderer *)a)->position.x - ((const Wanderer *)b)->position.x;
    return (difference > 0) - (difference < 0);
}

static uint32_t count_overlaps(const Run *run)
{
    uint32_t count = run->scene->count;
    Wanderer *sorted = MEMORY_NEW(Wanderer, count);
    memcpy(sorted, run->wanderers, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_eastings);
    float too_near_m = 2 * SCENE_RADIUS_M - OVERLAP_M;
    uint32_t overlaps = 0;
    for (uint32_t a = 0; a < count; a++) {
        Vec2 at = sorted[a].position;
        for (uint32_t b = a + 1; b < count && sorted[b].position.x < at.x + too_near_m; b++) {
            overlaps += vec2_distance(at, sorted[b].position) < too_near_m;
        }
    }
    free(sorted);
    return overlaps;
}

static Result time_ticks(const Run *run)
{
    double spent_ns = 0;
    double gained_m = 0;
    double overlaps = 0;
    for (int tick = 1; tick <= MEASURED_TICKS; tick++) {
        double start_ns = measure_ns(CLOCK_THREAD_CPUTIME_ID);
        run->contender->step(run->crowd, TICK_SECONDS);
        spent_ns += measure_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns;
        gained_m += observe(run);
        overlaps += tick % TICKS_PER_SECOND == 0 ? count_overlaps(run) : 0;
    }
    double count = run->scene->count;
    return (Result){
        .name = run->contender->name,
        .ns_per_actor_tick = spent_ns / count / MEASURED_TICKS,
        .toward_goal_mps = gained_m / count / MEASURED_SECONDS,
        .overlaps_per_1000 = 1000 * overlaps / count / MEASURED_SECONDS,
    };
}

bool measure_run(const Contender *contender, const Scene *scene, Result *result)
{
    Run run = {contender, scene, contender->create(scene)};
    if (!run.crowd) {
        return false;
    }
    run.wanderers = MEMORY_NEW(Wanderer, scene->count);
    for (uint32_t id = 0; id < scene->count; id++) {
        run.wanderers[id].position = scene->starts[id];
        send_on(&run, id);
    }
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
        contender->step(run.crowd, TICK_SECONDS);
        observe(&run);
    }
    *result = time_ticks(&run);
    contender->destroy(run.crowd);
    free(run.wanderers);
    return true;
}
