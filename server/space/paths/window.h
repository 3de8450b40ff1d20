// The part of an edge that is lit from a source, and the lengths of walks through it.
#pragma once

#include "base/scalar.h"
#include "base/vec2.h"

// The directions from `right` anticlockwise to `left`: less than half a turn.
typedef struct {
    Vec2 right;
    Vec2 left;
} Cone;

// In the edge's own coordinates: x along it from its right end, and y toward the source.
typedef struct {
    Vec2 along; // the x axis on the ground
    float length_m;
    float first_m; // the part that is lit
    float last_m;
    Vec2 source;
} Window;

// A walk from the source through a window.
typedef struct {
    float before_m;
    float after_m;
} Crossing;

// An offset from the edge's right end, in its coordinates.
static inline Vec2 window_local(const Window *window, Vec2 offset)
{
    return (Vec2){vec2_dot(window->along, offset), vec2_cross(window->along, offset)};
}

// `ends` leads from the source to the ends of the edge, and `light` lies within it.
static inline Window window_open(Cone ends, Cone light)
{
    Vec2 span = vec2_sub(ends.left, ends.right);
    float length_m = vec2_length(span);
    Vec2 along = vec2_scale(span, 1 / length_m);
    float from_right_m = vec2_cross(light.right, ends.right) / vec2_cross(along, light.right);
    float from_left_m = vec2_cross(ends.left, light.left) / vec2_cross(along, light.left);
    Window window = {along, length_m, clamp_float(from_right_m, 0, length_m),
                     length_m - clamp_float(from_left_m, 0, length_m)};
    window.source = window_local(&window, vec2_scale(ends.right, -1));
    window.source.y = max_float(window.source.y, 1e-6f);
    return window;
}

static inline float window_clamp(const Window *window, float x_m)
{
    return clamp_float(x_m, window->first_m, window->last_m);
}

// From the source to a point of the edge.
static inline float window_distance_m(const Window *window, float x_m)
{
    return vec2_distance(window->source, (Vec2){x_m, 0});
}

// The shortest crossing if nothing stands between the window and a goal, in local coordinates.
static inline Crossing window_pass_to(const Window *window, Vec2 goal)
{
    Vec2 source = window->source;
    float part = source.y / (source.y + fabsf(goal.y));
    float x_m = window_clamp(window, source.x + (goal.x - source.x) * part);
    return (Crossing){window_distance_m(window, x_m), vec2_distance((Vec2){x_m, 0}, goal)};
}

// The shortest crossing, given only the rest of the way from each end of the edge. Between them the
// rest may sag below the even slope, as when a door lies just behind a long edge.
static inline Crossing window_pass_between(const Window *window, float right_m, float left_m)
{
    float slope = clamp_float((left_m - right_m) / window->length_m, -0.999f, 0.999f);
    float flatness = 1 - slope * slope;
    float x_m = window_clamp(window, window->source.x - window->source.y * slope / sqrtf(flatness));
    float sag_m = flatness * min_float(x_m, window->length_m - x_m);
    return (Crossing){window_distance_m(window, x_m), right_m + slope * x_m - sag_m};
}
