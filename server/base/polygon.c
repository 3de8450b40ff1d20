#include "base/polygon.h"

#include <xxhash.h>

#include "base/array.h"

// Enough for a diagonal street that fills a hundredth of its bounds.
enum {
    RANDOM_POINT_TRIES = 1000
};

typedef ARRAY(float) Crossings;

Vec2 box_random_point(Box box, Random *random)
{
    float x = (float)random_between(random, box.low.x, box.high.x);
    float y = (float)random_between(random, box.low.y, box.high.y);
    return (Vec2){x, y};
}

Box ring_bounds(Ring ring)
{
    Box box = {ring.points[0], ring.points[0]};
    for (uint32_t i = 1; i < ring.count; i++) {
        Vec2 point = ring.points[i];
        box.low = (Vec2){fminf(box.low.x, point.x), fminf(box.low.y, point.y)};
        box.high = (Vec2){fmaxf(box.high.x, point.x), fmaxf(box.high.y, point.y)};
    }
    return box;
}

// Whether the edge that ends at point `i` crosses the level `y`, and where.
static bool edge_crosses(Ring ring, uint32_t i, float y, float *x)
{
    Vec2 a = ring.points[i ? i - 1 : ring.count - 1];
    Vec2 b = ring.points[i];
    if ((a.y > y) == (b.y > y)) {
        return false;
    }
    *x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    return true;
}

static bool ring_contains(Ring ring, Vec2 point)
{
    bool inside = false;
    for (uint32_t i = 0; i < ring.count; i++) {
        float x = 0;
        if (edge_crosses(ring, i, point.y, &x) && point.x < x) {
            inside = !inside;
        }
    }
    return inside;
}

uint64_t polygon_hash(const Polygon *polygon)
{
    uint64_t hash = 0;
    for (const Ring *ring = polygon->rings; ring < polygon->rings + polygon->ring_count; ring++) {
        hash = XXH3_64bits_withSeed(ring->points, ring->count * sizeof *ring->points, hash);
    }
    return hash;
}

bool polygon_contains(const Polygon *polygon, Vec2 point)
{
    if (!box_contains(polygon->bounds, point) || !ring_contains(polygon->rings[0], point)) {
        return false;
    }
    for (uint32_t i = 1; i < polygon->ring_count; i++) {
        if (ring_contains(polygon->rings[i], point)) {
            return false;
        }
    }
    return true;
}

static int compare_floats(const void *a, const void *b)
{
    float left = *(const float *)a;
    float right = *(const float *)b;
    return (left > right) - (left < right);
}

Vec2 polygon_middle(const Polygon *polygon)
{
    Vec2 middle = box_middle(polygon->bounds);
    Crossings crossings = {0};
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        for (uint32_t i = 0; i < polygon->rings[r].count; i++) {
            float x = 0;
            if (edge_crosses(polygon->rings[r], i, middle.y, &x)) {
                ARRAY_PUSH(&crossings, x);
            }
        }
    }
    ARRAY_SORT(&crossings, compare_floats);
    float widest = 0;
    for (uint32_t i = 0; i + 1 < crossings.count; i += 2) {
        float width = crossings.items[i + 1] - crossings.items[i];
        if (width > widest) {
            widest = width;
            middle.x = crossings.items[i] + width / 2;
        }
    }
    ARRAY_FREE(&crossings);
    return middle;
}

Vec2 polygon_random_point(const Polygon *polygon, Random *random)
{
    for (int i = 0; i < RANDOM_POINT_TRIES; i++) {
        Vec2 point = box_random_point(polygon->bounds, random);
        if (polygon_contains(polygon, point)) {
            return point;
        }
    }
    return polygon_middle(polygon);
}
