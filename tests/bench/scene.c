#include "scene.h"

#include "base/memory.h"

#include <stdlib.h>

#define EDGE_M 1.0f

Scene scene_create(uint32_t count, float per_m2)
{
    float side_m = sqrtf((float)count / per_m2);
    Scene scene = {.ground.size = {side_m, side_m}, .count = count};
    scene.starts = MEMORY_NEW(Vec2, count);

    // One to each square of a grid, so that nobody starts inside another.
    uint32_t columns = (uint32_t)ceilf(sqrtf((float)count));
    float square_m = side_m / (float)columns;
    Box square = {{SCENE_RADIUS_M, SCENE_RADIUS_M},
                  {square_m - SCENE_RADIUS_M, square_m - SCENE_RADIUS_M}};
    Random random = random_stream(1, "scene", "starts");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        Vec2 corner = {(float)(i % columns) * square_m, (float)row * square_m};
        // Shuffled, because actors who are neighbours by number seldom are by place.
        uint32_t other = random_below(&random, i + 1);
        scene.starts[i] = scene.starts[other];
        scene.starts[other] = vec2_add(corner, box_random_point(square, &random));
    }
    return scene;
}

void scene_destroy(Scene *scene)
{
    free(scene->starts);
}

Vec2 scene_goal(const Scene *scene, uint32_t wanderer, uint32_t nth)
{
    Random random = random_stream((uint64_t)nth * scene->count + wanderer, "scene", "goal");
    Vec2 edge = {EDGE_M, EDGE_M};
    return box_random_point((Box){edge, vec2_sub(scene->ground.size, edge)}, &random);
}
