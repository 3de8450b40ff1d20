// A region of ground: an outline and its holes. Rings may be wound either way.
#pragma once

#include "base/random.h"
#include "base/vec2.h"

typedef struct {
    Vec2 low;
    Vec2 high;
} Box;

// At least three points; the first is not repeated at the end.
typedef struct {
    const Vec2 *points;
    uint32_t count;
} Ring;

typedef struct {
    const Ring *rings; // the outline, then the holes
    uint32_t ring_count;
    Box bounds;
} Polygon;

static inline bool box_contains(Box box, Vec2 point)
{
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
           point.y <= box.high.y;
}

static inline Box box_union(Box a, Box b)
{
    return (Box){
        {a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y},
        {a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y}};
}

Vec2 box_random_point(Box box, Random *random);

Box ring_bounds(Ring ring);
// Positive when wound anticlockwise.
float ring_signed_area(Ring ring);
bool ring_contains(Ring ring, Vec2 point);

// The same for the same points in the same order.
uint64_t polygon_hash(const Polygon *polygon);
bool polygon_contains(const Polygon *polygon, Vec2 point);
// The middle of the widest stretch on the line halfway up, so it is inside whatever the shape.
Vec2 polygon_middle(const Polygon *polygon);
// Uniform over the region.
Vec2 polygon_random_point(const Polygon *polygon, Random *random);
