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

static inline Box ground_box(const Ground *ground)
{
    return (Box){.high = ground->size};
}

// The nearest point that is not off the ground.
static inline Vec2 ground_clamp(const Ground *ground, Vec2 point)
{
    return (Vec2){clamp_float(point.x, 0, ground->size.x), clamp_float(point.y, 0, ground->size.y)};
}

enum {
    GROUND_CHANGE_BOXES = 32
};

// Where two grounds differ for someone who walks. The last box grows to hold what the rest cannot.
typedef struct {
    Box boxes[GROUND_CHANGE_BOXES];
    uint32_t count;
} GroundChange;

GroundChange ground_compare(const Ground *old, const Ground *next);
// Whether any of it is within `margin_m` of a box.
bool ground_change_is_near(const GroundChange *ground_change, Box box, float margin_m);
