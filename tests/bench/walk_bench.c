// Wanderers on one thread: the whole tick, and walking alone, beside DetourCrowd. Usage: walk_bench
// [COUNT]
#include "measure.h"
#include "table.h"

#include <stdio.h>

#define WANDERERS_PER_M2 0.5f

enum {
    USUAL_COUNT = 10000
};

#define HEADING "                      |ns per actor-tick|Toward goal, m/s|Overlaps per 1,000"

int main(int argc, char **argv)
{
    uint32_t count = measure_read_count(argc, argv, USUAL_COUNT);
    Scene scene = scene_create(count, WANDERERS_PER_M2);
    printf("%u wanderers at %g per m2\n\n", count, WANDERERS_PER_M2);
    table_begin(HEADING);
    const Contender *contenders[] = {&WHOLE_TICK, &WALKERS_VECTOR, &WALKERS_SCALAR, &DETOUR_CROWD};
    for (size_t i = 0; i < COUNT_OF(contenders); i++) {
        Result result;
        if (measure_run(contenders[i], &scene, &result)) {
            table_row(HEADING, "%s|%.0f|%.3f|%.2f", result.name, result.ns_per_actor_tick,
                      result.toward_goal_mps, result.overlaps_per_1000);
        } else {
            fprintf(stderr, "%s cannot run this scene here\n", contenders[i]->name);
        }
    }
    scene_destroy(&scene);
    return 0;
}
