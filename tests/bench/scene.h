// Wanderers on open ground: where they start and where they go is the same for every contender.
#pragma once

#include "model/ground.h"

#define SCENE_RADIUS_M 0.25f
#define SCENE_SPEED_MPS 1.34f
#define SCENE_ARRIVAL_M 0.5f

typedef struct {
    Ground ground;
    uint32_t count;
    Vec2 *starts;
} Scene;

Scene scene_create(uint32_t count, float per_m2);
void scene_destroy(Scene *scene);
// A wanderer's nth goal.
Vec2 scene_goal(const Scene *scene, uint32_t wanderer, uint32_t nth);
