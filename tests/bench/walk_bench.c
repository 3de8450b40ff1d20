// Walking alone: wanderers on one thread, beside DetourCrowd. Usage: walk_bench [COUNT]
#include "table.h"

#include "model/bounds.h"

#include <stdio.h>
#include <stdlib.h>

#define WANDERERS_PER_M2 0.5f

enum {
    USUAL_COUNT = 10000,
    FEWEST_COUNT = 10,
};

int main(int argc, char **argv)
{
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : USUAL_COUNT;
    if (argc > 2 || count < FEWEST_COUNT || count > LIMIT_OBJECTS) {
        fprintf(stderr, "usage: walk_bench [COUNT], from %d to %d\n", FEWEST_COUNT, LIMIT_OBJECTS);
        return 2;
    }
    Scene scene = scene_create((uint32_t)count, WANDERERS_PER_M2);
    printf("%ld wanderers at %g per m2\n\n", count, WANDERERS_PER_M2);
    table_print_header();
    const Contender *contenders[] = {&WALKERS_VECTOR, &WALKERS_SCALAR, &DETOUR_CROWD};
    for (size_t i = 0; i < COUNT_OF(contenders); i++) {
        Result result;
        if (measure_run(contenders[i], &scene, &result)) {
            table_print_row(&result);
        } else {
            fprintf(stderr, "%s cannot run this scene here\n", contenders[i]->name);
        }
    }
    scene_free(&scene);
    return 0;
}
