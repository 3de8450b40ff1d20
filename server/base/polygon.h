// A region of ground: an outline and its holes. Rings may be wound either way.
#pragma once

#include "base/random.h"
#include "base/scalar.h"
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
    return (Box){{min_float(a.low.x, b.low.x), min_float(a.low.y, b.low.y)},
                 {max_float(a.high.x, b.high.x), max_float(a.high.y, b.high.y)}};
}

// The least that holds both points.
static inline Box box_between(Vec2 a, Vec2 b)
{
    return box_union((Box){a, a}, (Box){b, b});
}

static inline Box box_widen(Box box, float margin)
{
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

// The square that reaches this far from a point.
static inline Box box_around(Vec2 point, float reach)
{
    return box_widen((Box){point, point}, reach);
}

static inline Vec2 box_middle(Box box)
{
    return vec2_scale(vec2_add(box.low, box.high), 0.5f);
}

Vec2 box_random_point(Box box, Random *random);

Box ring_bounds(Ring ring);

// The same for the same points in the same order.
uint64_t polygon_hash(const Polygon *polygon);
bool polygon_contains(const Polygon *polygon, Vec2 point);
// The middle of the widest stretch on the line halfway up, so it is inside whatever the shape.
Vec2 polygon_middle(const Polygon *polygon);
// Uniform over the region.
Vec2 polygon_random_point(const Polygon *polygon, Random *random);
