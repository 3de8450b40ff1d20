#include "format/map/site.h"

#include "format/bounds.h"
#include "model/bounds.h"

#include <math.h>

// Places are written to the centimetre.
#define SAME_POINT_M 0.005
#define LEAST_THICKNESS_M 0.015
#define MOST_REACH_M 50000.0
#define BASIN_RADIUS_M 1.5
#define BASIN_HEIGHT_M 0.6
#define WALL_THICKNESS_M 0.3
#define NO_AREA "shapes with no area"

enum {
    ELLIPSE_CORNERS = 16,
    MOST_COUNTS = 40, // of a report
};

static double ring_area(const Point *points, uint32_t count)
{
    double twice = 0;
    for (uint32_t i = 1; i + 1 < count; i++) {
        twice += (points[i].x - points[0].x) * (points[i + 1].y - points[0].y) -
                 (points[i + 1].x - points[0].x) * (points[i].y - points[0].y);
    }
    return fabs(twice) / 2;
}

// A sliver would have no area once its corners were rounded.
static bool is_thick(const Point *points, uint32_t count)
{
    double reach_m = 0;
    for (uint32_t i = 1; i < count; i++) {
        reach_m = fmax(reach_m, hypot(points[i].x - points[0].x, points[i].y - points[0].y));
    }
    return reach_m > 0 && ring_area(points, count) >= reach_m * LEAST_THICKNESS_M;
}

static bool is_same(Point a, Point b)
{
    return fabs(a.x - b.x) < SAME_POINT_M && fabs(a.y - b.y) < SAME_POINT_M;
}

bool shape_end_ring(Shape *shape)
{
    Point *points = shape->points.items;
    uint32_t first =
        shape->ring_ends.count ? shape->ring_ends.items[shape->ring_ends.count - 1] : 0;
    uint32_t end = first;
    for (uint32_t i = first; i < shape->points.count; i++) {
        if (end == first || !is_same(points[i], points[end - 1])) {
            points[end++] = points[i];
        }
    }
    end -= end > first + 1 && is_same(points[first], points[end - 1]);
    bool has_area = end >= first + 3 && is_thick(points + first, end - first);
    shape->points.count = has_area ? end : first;
    if (has_area) {
        ARRAY_PUSH(&shape->ring_ends, end);
    }
    return has_area;
}

Shape shape_of_box(Extent box)
{
    Shape shape = {0};
    ARRAY_PUSH(&shape.points, box.low);
    ARRAY_PUSH(&shape.points, (Point){box.high.x, box.low.y});
    ARRAY_PUSH(&shape.points, box.high);
    ARRAY_PUSH(&shape.points, (Point){box.low.x, box.high.y});
    shape_end_ring(&shape);
    return shape;
}

Shape shape_of_ellipse(Point centre, double half_width, double half_depth)
{
    Shape shape = {0};
    for (uint32_t i = 0; i < ELLIPSE_CORNERS; i++) {
        double angle = 360 * RADIANS_PER_DEGREE * i / ELLIPSE_CORNERS;
        ARRAY_PUSH(&shape.points,
                   (Point){centre.x + half_width * cos(angle), centre.y + half_depth * sin(angle)});
    }
    shape_end_ring(&shape);
    return shape;
}

static Shape shape_of_strip(Point from, Point to)
{
    double scale = WALL_THICKNESS_M / 2 / fmax(hypot(to.x - from.x, to.y - from.y), SAME_POINT_M);
    Point along = {(to.x - from.x) * scale, (to.y - from.y) * scale};
    // It reaches past both ends, so that strips close at the corners of a line.
    Shape shape = {0};
    ARRAY_PUSH(&shape.points, (Point){from.x - along.x + along.y, from.y - along.y - along.x});
    ARRAY_PUSH(&shape.points, (Point){to.x + along.x + along.y, to.y + along.y - along.x});
    ARRAY_PUSH(&shape.points, (Point){to.x + along.x - along.y, to.y + along.y + along.x});
    ARRAY_PUSH(&shape.points, (Point){from.x - along.x - along.y, from.y - along.y + along.x});
    shape_end_ring(&shape);
    return shape;
}

Extent shape_extent(const Shape *shape)
{
    Extent extent = extent_none();
    ARRAY_EACH (const Point, point, &shape->points) {
        extent = extent_join(extent, (Extent){*point, *point});
    }
    return extent;
}

Extent extent_none(void)
{
    return (Extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

Extent extent_join(Extent a, Extent b)
{
    return (Extent){{fmin(a.low.x, b.low.x), fmin(a.low.y, b.low.y)},
                    {fmax(a.high.x, b.high.x), fmax(a.high.y, b.high.y)}};
}

Point extent_middle(Extent extent)
{
    return (Point){(extent.low.x + extent.high.x) / 2, (extent.low.y + extent.high.y) / 2};
}

static bool extent_meets(Extent a, Extent b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

double shape_area(const Shape *shape)
{
    double area = 0;
    uint32_t first = 0;
    ARRAY_EACH (const uint32_t, end, &shape->ring_ends) {
        area += (first == 0 ? 1 : -1) * ring_area(shape->points.items + first, *end - first);
        first = *end;
    }
    return area;
}

void shape_free(Shape *shape)
{
    ARRAY_FREE(&shape->points);
    ARRAY_FREE(&shape->ring_ends);
}

// NULL if it can stand on the ground.
static const char *find_defect(const Site *site, const Feature *feature)
{
    const Shape *shape = &feature->shape;
    if (feature->kind != FEATURE_THING &&
        (shape->ring_ends.count == 0 ||
         !is_thick(shape->points.items, shape->ring_ends.items[0]))) {
        return NO_AREA;
    }
    Extent extent = shape_extent(shape);
    if (!site->has_extent) {
        return NULL;
    }
    bool is_vast = !(extent.high.x - extent.low.x < MOST_REACH_M &&
                     extent.high.y - extent.low.y < MOST_REACH_M);
    return !extent_meets(site->extent, extent) ? "beyond the ground"
           : is_vast                           ? "shapes over 50 km wide"
                                               : NULL;
}

// Always false.
static bool leave_out(Site *site, Shape shape, const char *why)
{
    site_count(&site->left_out, why);
    shape_free(&shape);
    return false;
}

static bool spend(Site *site, uint32_t *spent, uint32_t amount, uint32_t limit, const char *what)
{
    *spent += amount;
    if (*spent > limit) {
        faults_add(site->faults, FAULT_MALFORMED, site->pointer,
                   "this takes the world over the limit of %u %s; import a smaller part", limit,
                   what);
    }
    return *spent <= limit;
}

// The compiler would say the same, but only once a small map had made a vast world.
static bool has_room(Site *site, const Feature *feature)
{
    bool is_thing = feature->kind == FEATURE_THING;
    bool blocks =
        is_thing ? strcmp(feature->noun, "marker") != 0 : feature->kind == FEATURE_OBSTACLE;
    return site->faults->error_count == 0 &&
           spend(site, &site->thing_count, is_thing, LIMIT_OBJECTS, "objects") &&
           spend(site, &site->blocker_count, blocks, LIMIT_OBSTACLES, "obstacles and footprints") &&
           spend(site, &site->point_count, is_thing ? 0 : feature->shape.points.count,
                 LIMIT_POLYGON_POINTS, "points of polygons");
}

bool site_add(Site *site, Feature feature)
{
    const char *defect = find_defect(site, &feature);
    if (defect) {
        return leave_out(site, feature.shape, defect);
    }
    if (!has_room(site, &feature)) {
        shape_free(&feature.shape);
        return false;
    }
    feature.name =
        feature.name && feature.name[0] ? arena_strdup(&site->arena, feature.name) : NULL;
    ARRAY_PUSH(&site->features, feature);
    return true;
}

bool site_add_thing(Site *site, const char *type, const char *name, Shape shape, double heading)
{
    if (shape.points.count == 0) {
        return leave_out(site, shape, NO_AREA);
    }
    Point middle = extent_middle(shape_extent(&shape));
    if (strcmp(type, "fountain") != 0) {
        shape_free(&shape);
    } else {
        if (shape.ring_ends.count == 0) {
            shape_free(&shape);
            shape = shape_of_ellipse(middle, BASIN_RADIUS_M, BASIN_RADIUS_M);
        }
        site_add(site,
                 (Feature){FEATURE_OBSTACLE, "basin", NULL, "fountain", shape, BASIN_HEIGHT_M});
    }
    Feature thing = {FEATURE_THING, type, name, .heading = heading};
    ARRAY_PUSH(&thing.shape.points, middle);
    return site_add(site, thing);
}

bool site_add_wall(Site *site, Feature wall)
{
    Shape line = wall.shape;
    bool is_added = false;
    for (uint32_t i = 1; i < line.points.count && site->faults->error_count == 0; i++) {
        wall.shape = shape_of_strip(line.points.items[i - 1], line.points.items[i]);
        is_added |= site_add(site, wall);
    }
    shape_free(&line);
    return is_added;
}

void site_count(Counts *counts, const char *what)
{
    ARRAY_EACH (Count, count, counts) {
        if (count->what == what || strcmp(count->what, what) == 0) {
            count->count++;
            return;
        }
    }
    if (counts->count < MOST_COUNTS || strcmp(what, "others") == 0) {
        ARRAY_PUSH(counts, (Count){what, 1});
    } else {
        site_count(counts, "others");
    }
}

static json_t *list_counts(const Counts *counts)
{
    json_t *list = json_array();
    ARRAY_EACH (const Count, count, counts) {
        json_array_append_new(
            list, json_pack("{ss si}", "what", count->what, "count", (int)count->count));
    }
    return list;
}

json_t *site_report(const Site *site)
{
    json_t *notes = json_array();
    ARRAY_EACH (const char *const, note, &site->notes) {
        json_array_append_new(notes, json_string(*note));
    }
    return json_pack("{so so so}", "taken", list_counts(&site->taken), "left_out",
                     list_counts(&site->left_out), "notes", notes);
}

void site_free(Site *site)
{
    ARRAY_EACH (Feature, feature, &site->features) {
        shape_free(&feature->shape);
    }
    ARRAY_FREE(&site->features);
    ARRAY_FREE(&site->taken);
    ARRAY_FREE(&site->left_out);
    ARRAY_FREE(&site->notes);
    arena_free(&site->arena);
}
