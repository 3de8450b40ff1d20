// The walkable rectangle from (0, 0) to `size`, and what stands on it.
#pragma once

#include "base/polygon.h"
#include "model/value.h"

typedef struct {
    const char *name;
    Polygon polygon;
    float height_m;
    ObjectId object;  // whose footprint this is, or NONE
    const char *look; // JSON for viewers, or NULL
} Obstacle;

typedef struct {
    Vec2 size;
    const Obstacle *obstacles;
    uint32_t obstacle_count;
    const char *look;
} Ground;
