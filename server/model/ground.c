#include "model/ground.h"

typedef struct {
    uint64_t hash;
    const Box *bounds;
} Shape;

typedef ARRAY(Shape) Shapes;

static int compare_shapes(const void *a, const void *b)
{
    return array_compare_u64(&((const Shape *)a)->hash, &((const Shape *)b)->hash);
}

static Shapes sort_shapes(const Ground *ground)
{
    Shapes shapes = {0};
    ARRAY_RESIZE(&shapes, ground->obstacle_count);
    for (uint32_t i = 0; i < shapes.count; i++) {
        const Polygon *polygon = &ground->obstacles[i].polygon;
        shapes.items[i] = (Shape){polygon_hash(polygon), &polygon->bounds};
    }
    ARRAY_SORT(&shapes, compare_shapes);
    return shapes;
}

static void add_box(GroundChange *ground_change, Box box)
{
    if (ground_change->count < GROUND_CHANGE_BOXES) {
        ground_change->boxes[ground_change->count++] = box;
    } else {
        ground_change->boxes[GROUND_CHANGE_BOXES - 1] =
            box_union(ground_change->boxes[GROUND_CHANGE_BOXES - 1], box);
    }
}

static void add_missing(GroundChange *ground_change, const Shapes *these, const Shapes *those)
{
    ARRAY_EACH (const Shape, shape, these) {
        if (!bsearch(shape, those->items, those->count, sizeof *shape, compare_shapes)) {
            add_box(ground_change, *shape->bounds);
        }
    }
}

GroundChange ground_compare(const Ground *old, const Ground *next)
{
    GroundChange ground_change = {0};
    Box sizes = box_between(old->size, next->size);
    if (old->size.x != next->size.x) {
        add_box(&ground_change, (Box){{sizes.low.x, 0}, sizes.high});
    }
    if (old->size.y != next->size.y) {
        add_box(&ground_change, (Box){{0, sizes.low.y}, sizes.high});
    }
    Shapes were = sort_shapes(old);
    Shapes are = sort_shapes(next);
    add_missing(&ground_change, &were, &are);
    add_missing(&ground_change, &are, &were);
    ARRAY_FREE(&were);
    ARRAY_FREE(&are);
    return ground_change;
}

bool ground_change_is_near(const GroundChange *ground_change, Box box, float margin_m)
{
    for (const Box *at = ground_change->boxes; at < ground_change->boxes + ground_change->count;
         at++) {
        if (box.low.x - margin_m <= at->high.x && at->low.x <= box.high.x + margin_m &&
            box.low.y - margin_m <= at->high.y && at->low.y <= box.high.y + margin_m) {
            return true;
        }
    }
    return false;
}
