// Points and directions on the ground, in metres: x east, y north. Only operations that IEEE 754
// rounds exactly are used, so every machine gets the same bits.
#pragma once

#include <math.h>
#include <stdbool.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef struct {
    float x;
    float y;
} Vec2;

static inline bool vec2_equals(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 a, float factor)
{
    return (Vec2){a.x * factor, a.y * factor};
}

// The point `distance` along `direction`.
static inline Vec2 vec2_along(Vec2 from, Vec2 direction, float distance)
{
    return vec2_add(from, vec2_scale(direction, distance));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

// Positive when b lies to the left of a.
static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(Vec2 a)
{
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

// The unit vector from one point toward another, or `fallback` when they coincide.
static inline Vec2 vec2_toward(Vec2 from, Vec2 to, Vec2 fallback)
{
    Vec2 offset = vec2_sub(to, from);
    float length = vec2_length(offset);
    return length > 1e-6f ? vec2_scale(offset, 1.0f / length) : fallback;
}

// Turns `a` by the angle that the unit vector `turn` makes with the x axis.
static inline Vec2 vec2_rotate(Vec2 a, Vec2 turn)
{
    return (Vec2){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

// Headings are degrees anticlockwise from +x. These avoid libm, whose last bits vary by platform.
Vec2 vec2_from_heading(float degrees);
// From 0 up to, but not including, 360.
float vec2_heading(Vec2 direction);
