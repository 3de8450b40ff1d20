#include "format/map/settle.h"

#include "base/polygon.h"
#include "format/json/hint.h"
#include "model/bounds.h"

#include <math.h>
#include <strings.h>

#define MARGIN_M 10.0
#define CENTIMETRES 100.0
#define M2_PER_PERSON 30.0
#define LEAST_CROWD_M2 200.0

enum {
    FEWEST_PEOPLE = 10,
    MOST_USUAL_PEOPLE = 1000,
    MOST_CROWDS = 32,
    // Leaves room for a suffix.
    MOST_STEM_BYTES = LIMIT_NAME_BYTES - 32,
};

static const char own_types[] =
    "{\"passer_by\": {\"is\": \"actor\", \"speed\": {\"between\": [1.1, 1.5]}, \"routine\": "
    "\"Wander\"},"
    "\"marker\": {\"about\": \"A named place.\"},"
    "\"statue\": {\"footprint\": [1, 1], \"height\": 1.5},"
    "\"fountain\": {\"about\": \"It stands in a basin of the ground.\", \"footprint\": [0.2, 0.2],"
    "\"height\": 0.3, \"affordances\": {\"Splash\": {\"do\": [\"go_to owner\", \"face owner\","
    "\"play splash 3s\"]}}}}";

typedef struct {
    Site *site;
    Extent extent;
    json_t *world;
    json_t *own_types;
    json_t *last_numbers; // by name: the last suffix that it was given, or 1
} Settler;

const char *settle_find_type(const char *word)
{
    static const char *const types[] = {"bench",  "chair", "tree",   "lamp",    "crate",
                                        "barrel", "cart",  "statue", "fountain"};
    for (size_t i = 0; word && i < COUNT_OF(types); i++) {
        if (strcasecmp(word, types[i]) == 0) {
            return types[i];
        }
    }
    return NULL;
}

static json_t *section(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key)) {
        json_object_set_new(parent, key, json_object());
    }
    return json_object_get(parent, key);
}

static json_t *rounded(double number)
{
    double centimetres = round(number * CENTIMETRES);
    return fmod(centimetres, CENTIMETRES) == 0
               ? json_integer((json_int_t)(centimetres / CENTIMETRES))
               : json_real(centimetres / CENTIMETRES);
}

static json_t *make_point(const Settler *settler, Point point)
{
    return json_pack("[oo]", rounded(point.x - settler->extent.low.x),
                     rounded(point.y - settler->extent.low.y));
}

// As the compiler will read it.
static Vec2 settled_point(const Settler *settler, Point point)
{
    Point low = settler->extent.low;
    return (Vec2){(float)(round((point.x - low.x) * CENTIMETRES) / CENTIMETRES),
                  (float)(round((point.y - low.y) * CENTIMETRES) / CENTIMETRES)};
}

static Polygon settled_polygon(const Settler *settler, const Shape *shape)
{
    Vec2 *points = ARENA_NEW(&settler->site->arena, Vec2, shape->points.count);
    for (uint32_t i = 0; i < shape->points.count; i++) {
        points[i] = settled_point(settler, shape->points.items[i]);
    }
    Ring *rings = ARENA_NEW(&settler->site->arena, Ring, shape->ring_ends.count);
    for (uint32_t i = 0, first = 0; i < shape->ring_ends.count; i++) {
        rings[i] = (Ring){points + first, shape->ring_ends.items[i] - first};
        first = shape->ring_ends.items[i];
    }
    return (Polygon){rings, shape->ring_ends.count, ring_bounds(rings[0])};
}

// Conditions find objects and zones by one kind of name, so all are made to differ.
static const char *claim_name(Settler *settler, const char *wanted, bool is_numbered)
{
    char stem[MOST_STEM_BYTES];
    text_copy_fitting(stem, sizeof stem, wanted);
    for (char *at = stem; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    Arena *arena = &settler->site->arena;
    const char *name = arena_strdup(arena, stem);
    json_int_t number = json_integer_value(json_object_get(settler->last_numbers, stem));
    for (; is_numbered || json_object_get(settler->last_numbers, name); is_numbered = false) {
        name = arena_printf(arena, "%s_%lld", stem, ++number);
    }
    json_object_set_new(settler->last_numbers, name, json_integer(1));
    if (number > 0) {
        json_object_set_new(settler->last_numbers, stem, json_integer(number));
    }
    return name;
}

static json_t *make_region(const Settler *settler, const Feature *feature)
{
    json_t *region = json_object();
    json_t *holes = json_array();
    uint32_t next = 0;
    ARRAY_EACH (const uint32_t, end, &feature->shape.ring_ends) {
        json_t *ring = json_array();
        for (; next < *end; next++) {
            json_array_append_new(ring, make_point(settler, feature->shape.points.items[next]));
        }
        if (json_object_size(region) == 0) {
            json_object_set_new(region, "polygon", ring);
        } else {
            json_array_append_new(holes, ring);
        }
    }
    if (json_array_size(holes) > 0) {
        json_object_set(region, "holes", holes);
    }
    json_decref(holes);
    if (feature->kind == FEATURE_OBSTACLE) {
        json_object_set_new(region, "height", rounded(feature->height_m));
    }
    if (feature->look) {
        json_object_set_new(region, "look", json_string(feature->look));
    }
    return region;
}

static void need_type(Settler *settler, const char *type)
{
    json_t *own = json_object_get(settler->own_types, type);
    if (own) {
        json_object_set(section(settler->world, "types"), type, own);
    }
}

static void add_feature(Settler *settler, Feature *feature)
{
    feature->name =
        claim_name(settler, feature->name ? feature->name : feature->noun, !feature->name);
    json_t *world = settler->world;
    if (feature->kind != FEATURE_THING) {
        json_t *parent = feature->kind == FEATURE_ZONE
                             ? section(world, "zones")
                             : section(section(world, "ground"), "obstacles");
        json_object_set_new(parent, feature->name, make_region(settler, feature));
        return;
    }
    need_type(settler, feature->noun);
    json_t *thing = json_pack("{ss so}", "type", feature->noun, "at",
                              make_point(settler, feature->shape.points.items[0]));
    if (feature->heading != 0) {
        json_object_set_new(thing, "heading", rounded(feature->heading));
    }
    json_object_set_new(section(world, "objects"), feature->name, thing);
}

// No name of the map's may be one that `count` makes.
static const char *claim_family(Settler *settler, const char *stem)
{
    for (;;) {
        const char *name = claim_name(settler, stem, false);
        size_t length = strlen(name);
        bool is_taken = false;
        ARRAY_EACH (const Feature, feature, &settler->site->features) {
            is_taken |= strncmp(feature->name, name, length) == 0 && feature->name[length] == '_';
        }
        if (!is_taken) {
            return name;
        }
    }
}

static void add_crowd(Settler *settler, const char *zone, uint32_t count, bool has_seats)
{
    Arena *arena = &settler->site->arena;
    need_type(settler, "passer_by");
    json_object_set_new(
        section(settler->world, "objects"),
        claim_family(settler, arena_printf(arena, "%s visitor", zone)),
        json_pack("{ss si ss}", "type", "passer_by", "count", (int)count, "in", zone));
    json_t *mix = json_pack("{si si si si}", "wander", 6, "talk", 2, "group", 1, "look", 1);
    if (has_seats) {
        json_object_set_new(mix, "rest", json_integer(1));
    }
    json_object_set_new(section(settler->world, "crowds"),
                        claim_name(settler, arena_printf(arena, "%s crowd", zone), false),
                        json_pack("{ss so}", "zone", zone, "mix", mix));
}

static bool has_seat_in(const Settler *settler, const Shape *shape)
{
    Polygon zone = settled_polygon(settler, shape);
    ARRAY_EACH (const Feature, thing, &settler->site->features) {
        bool is_seat = strcmp(thing->noun, "bench") == 0 || strcmp(thing->noun, "chair") == 0;
        if (is_seat &&
            polygon_contains(&zone, settled_point(settler, thing->shape.points.items[0]))) {
            return true;
        }
    }
    return false;
}

// The zone that is wanted, or the open spaces that the map names, or else all of the ground.
// Returns their area.
static double choose_haunts(Settler *settler, const char *wanted)
{
    Site *site = settler->site;
    Point low = settler->extent.low;
    Point high = settler->extent.high;
    double area = 0;
    double blocked = 0;
    uint32_t count = 0;
    ARRAY_EACH (Feature, feature, &site->features) {
        double own = shape_area(&feature->shape);
        Extent extent = shape_extent(&feature->shape);
        feature->draws_crowd &= own >= LEAST_CROWD_M2 && count < MOST_CROWDS &&
                                extent.low.x >= low.x && extent.low.y >= low.y &&
                                extent.high.x <= high.x && extent.high.y <= high.y;
        if (wanted) {
            feature->draws_crowd = feature->kind == FEATURE_ZONE && !strcmp(feature->name, wanted);
        }
        count += feature->draws_crowd;
        area += feature->draws_crowd ? own : 0;
        blocked += feature->kind == FEATURE_OBSTACLE ? own : 0;
    }
    if (count > 0) {
        return area;
    }
    Feature all = {FEATURE_ZONE, "town", "town", .shape = shape_of_box(settler->extent),
                   .draws_crowd = true};
    if (!site_add(site, all)) {
        return 1;
    }
    add_feature(settler, &site->features.items[site->features.count - 1]);
    return fmax(shape_area(&all.shape) - blocked, 1);
}

static uint32_t add_people(Settler *settler, const MapOptions *options)
{
    double area = choose_haunts(settler, options->zone);
    double usual = fmin(fmax(area / M2_PER_PERSON, FEWEST_PEOPLE), MOST_USUAL_PEOPLE);
    uint32_t total = options->people == NONE ? (uint32_t)usual : options->people;
    uint32_t placed = 0;
    double covered = 0;
    ARRAY_EACH (const Feature, zone, &settler->site->features) {
        covered += zone->draws_crowd ? shape_area(&zone->shape) : 0;
        uint32_t count = (uint32_t)round(total * fmin(covered / area, 1)) - placed;
        if (count > 0) {
            add_crowd(settler, zone->name, count, has_seat_in(settler, &zone->shape));
            placed += count;
        }
    }
    return placed;
}

static Extent find_extent(const Site *site)
{
    Extent extent = extent_none();
    ARRAY_EACH (const Feature, feature, &site->features) {
        extent = extent_join(extent, shape_extent(&feature->shape));
    }
    return (Extent){{floor(extent.low.x - MARGIN_M), floor(extent.low.y - MARGIN_M)},
                    {ceil(extent.high.x + MARGIN_M), ceil(extent.high.y + MARGIN_M)}};
}

// NULL if the file's name is not UTF-8.
static json_t *make_title(const char *file)
{
    const char *name = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    return json_stringn(name, strrchr(name, '.') > name ? (size_t)(strrchr(name, '.') - name)
                                                        : strlen(name));
}

static bool check_zone(json_t *world, const char *wanted, Faults *faults)
{
    json_t *zones = json_object_get(world, "zones");
    if (!wanted || json_object_get(zones, wanted)) {
        return true;
    }
    uint64_t work = 0;
    Hint hint = hint_start(wanted, &work);
    for (void *at = json_object_iter(zones); at; at = json_object_iter_next(zones, at)) {
        hint_offer(&hint, json_object_iter_key(at));
    }
    Text advice = {0};
    hint_describe(&hint, &advice);
    faults_add(faults, FAULT_MALFORMED, "", "it has no zone '%s' to put people in%s", wanted,
               text_string(&advice));
    ARRAY_FREE(&advice);
    return false;
}

static Point size_of(Extent extent)
{
    return (Point){extent.high.x - extent.low.x, extent.high.y - extent.low.y};
}

bool settle_check_extent(Extent extent, Faults *faults)
{
    Point size_m = size_of(extent);
    bool fits = fmax(size_m.x, size_m.y) <= LIMIT_GROUND_M && fmin(size_m.x, size_m.y) >= 1;
    if (!fits) {
        faults_add(faults, FAULT_MALFORMED, "",
                   "it is %g by %g m, and a ground is from 1 to %d m a side; choose a part of "
                   "GeoJSON with --area, or another size of tile with --tile",
                   size_m.x, size_m.y, LIMIT_GROUND_M);
    }
    return fits;
}

json_t *settle_site(Site *site, const MapOptions *options, Faults *faults)
{
    if (!site->has_extent && site->features.count == 0) {
        faults_add(faults, FAULT_MALFORMED, "",
                   "it has no building, open space or furniture to make a world from");
        return NULL;
    }
    Settler settler = {site, site->has_extent ? site->extent : find_extent(site)};
    Point size_m = size_of(settler.extent);
    if (!settle_check_extent(settler.extent, faults)) {
        return NULL;
    }
    site->pointer = "";
    settler.world = json_pack("{si so* s[s] s{so ss*}}", "walkon", 1, "title",
                              make_title(options->file), "use", "standard", "ground", "size",
                              make_point(&settler, settler.extent.high), "look", site->look);
    settler.own_types = json_loads(own_types, 0, NULL);
    settler.last_numbers = json_object();
    ARRAY_EACH (Feature, feature, &site->features) {
        add_feature(&settler, feature);
    }
    uint32_t people = add_people(&settler, options);
    ARRAY_PUSH(&site->notes,
               arena_printf(&site->arena, "The ground is %.0f by %.0f m, with %u people.", size_m.x,
                            size_m.y, people));
    json_decref(settler.own_types);
    json_decref(settler.last_numbers);
    if (faults->error_count > 0 || !check_zone(settler.world, options->zone, faults)) {
        json_decref(settler.world);
        return NULL;
    }
    return settler.world;
}
