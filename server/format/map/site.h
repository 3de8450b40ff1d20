// What a map has, in metres with y to the north, as its reader finds it.
#pragma once

#include "base/vec2.h"
#include "format/map/map.h"

typedef struct {
    double x;
    double y;
} Point;

typedef ARRAY(Point) Points;

typedef struct {
    Point low;
    Point high;
} Extent;

// All zeroes is an empty one.
typedef struct {
    Points points;
    IdArray ring_ends; // in `points`: the outline's, and then those of the holes
} Shape;

typedef enum {
    FEATURE_OBSTACLE,
    FEATURE_ZONE,
    FEATURE_THING,
} FeatureKind;

typedef struct {
    FeatureKind kind;
    const char *noun; // a thing's type; and the stem of its name, if it has none
    const char *name; // or NULL
    const char *look; // or NULL
    Shape shape;      // of a thing, one point
    double height_m;
    double heading;
    bool draws_crowd;
} Feature;

typedef struct {
    const char *what;
    uint32_t count;
} Count;

typedef ARRAY(Count) Counts;

typedef struct {
    Faults *faults;
    const char *pointer; // to the part of the map that is being read
    ARRAY(Feature) features;
    bool has_extent; // else the ground is made to hold everything
    Extent extent;
    const char *look; // of the ground, or NULL
    // Of what a world has only so many.
    uint32_t thing_count;
    uint32_t blocker_count;
    uint32_t point_count;
    Counts taken;
    Counts left_out;
    ARRAY(const char *) notes;
    Arena arena;
} Site;

// One that joining leaves no trace of.
Extent extent_none(void);
Extent extent_join(Extent a, Extent b);
Point extent_middle(Extent extent);

// Drops repeated points. Returns false, and drops the ring, if what is left has no area.
bool shape_end_ring(Shape *shape);
Shape shape_of_box(Extent box);
// A regular outline for an ellipse.
Shape shape_of_ellipse(Point centre, double half_width, double half_depth);
Extent shape_extent(const Shape *shape);
// Without its holes.
double shape_area(const Shape *shape);
void shape_free(Shape *shape);

// Takes over the shape, and copies the name. False if it is left out for lack of area or place; or,
// with a fault, if no world could hold it too.
bool site_add(Site *site, Feature feature);
// The same, for a thing that stands at the middle of a shape or at its one point.
bool site_add_thing(Site *site, const char *type, const char *name, Shape shape, double heading);
// The same, for an obstacle along a line: the points of its shape.
bool site_add_wall(Site *site, Feature wall);
// `what` is a plural, and lasts as long as the site.
void site_count(Counts *counts, const char *what);
// That of an Import.
json_t *site_report(const Site *site);
void site_free(Site *site);
