#include "format/map/readers.h"

#include "format/map/projection.h"
#include "format/map/tags.h"

typedef struct {
    const MapOptions *options;
    Site *site;
    Faults *faults;
    Coordinates coordinates;
    bool has_projection;
    Projection projection;
    bool has_areas;     // so that a closed line is only the twin of one of them
    bool has_buildings; // by their tags; if not, any polygon with no known tag is one
} Reader;

static const char *type_of(const json_t *object)
{
    const char *type = json_string_value(json_object_get(object, "type"));
    return type ? type : "";
}

static bool read_position(Reader *reader, const json_t *json, const char *pointer, Points *points)
{
    Point position = {json_number_value(json_array_get(json, 0)),
                      json_number_value(json_array_get(json, 1))};
    if (!json_is_number(json_array_get(json, 0)) || !json_is_number(json_array_get(json, 1))) {
        faults_add(reader->faults, FAULT_MALFORMED, pointer,
                   "expected positions of the form [longitude, latitude], nested as the geometry's "
                   "type says");
        return false;
    }
    if (!reader->has_projection) {
        reader->projection = projection_at(reader->coordinates, position);
        reader->has_projection = true;
    }
    Point metres;
    if (!projection_apply(&reader->projection, position, &metres)) {
        faults_add(reader->faults, FAULT_MALFORMED, pointer,
                   "[%g, %g] is no longitude and latitude; export the map in EPSG:4326, or with "
                   "its \"crs\"",
                   position.x, position.y);
        return false;
    }
    ARRAY_PUSH(points, metres);
    return true;
}

static bool read_line(Reader *reader, const json_t *line, const char *pointer, Points *points)
{
    bool is_sound = json_is_array(line) || read_position(reader, line, pointer, points);
    for (size_t i = 0; is_sound && i < json_array_size(line); i++) {
        is_sound = read_position(reader, json_array_get(line, i), pointer, points);
    }
    return is_sound;
}

// Takes over the shape.
static void add(Reader *reader, Meaning meaning, Shape shape)
{
    Site *site = reader->site;
    Feature feature = meaning.feature;
    feature.shape = shape;
    bool is_added = feature.kind == FEATURE_THING
                        ? site_add_thing(site, feature.noun, feature.name, shape, feature.heading)
                        : (meaning.follows_line ? site_add_wall : site_add)(site, feature);
    if (is_added) {
        site_count(&site->taken, meaning.plural);
    }
}

static void leave_out(Reader *reader, Meaning meaning, const char *form)
{
    Site *site = reader->site;
    site_count(&site->left_out,
               !meaning.plural ? arena_printf(&site->arena, "%s with no known tag", form)
               : meaning.feature.noun
                   ? arena_printf(&site->arena, "%s that are %s", meaning.plural, form)
                   : meaning.plural);
}

static void read_point(Reader *reader, Meaning meaning, const json_t *json, const char *pointer)
{
    Shape shape = {0};
    if (!meaning.feature.noun || meaning.feature.kind != FEATURE_THING) {
        leave_out(reader, meaning, "points");
    } else if (read_position(reader, json, pointer, &shape.points)) {
        add(reader, meaning, shape);
    }
}

static void read_line_string(Reader *reader, Meaning meaning, const json_t *json,
                             const char *pointer)
{
    size_t count = json_array_size(json);
    bool is_closed =
        count > 3 && json_equal(json_array_get(json, 0), json_array_get(json, count - 1));
    bool stands_for_area = is_closed && !reader->has_areas;
    bool is_thing = meaning.feature.kind == FEATURE_THING && !is_closed && count > 0;
    if (!meaning.feature.noun || !(meaning.follows_line || stands_for_area || is_thing)) {
        leave_out(reader, meaning, "lines");
        return;
    }
    Shape shape = {0};
    if (!read_line(reader, json, pointer, &shape.points)) {
        shape_free(&shape);
    } else {
        if (stands_for_area && !meaning.follows_line) {
            shape_end_ring(&shape);
        }
        add(reader, meaning, shape);
    }
}

static void read_polygon(Reader *reader, Meaning meaning, const json_t *json, const char *pointer)
{
    if (!meaning.feature.noun) {
        leave_out(reader, meaning, "areas");
        return;
    }
    if (meaning.follows_line) {
        read_line_string(reader, meaning, json_array_get(json, 0), pointer);
        return;
    }
    Shape shape = {0};
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!read_line(reader, json_array_get(json, i), pointer, &shape.points) ||
            (!shape_end_ring(&shape) && i == 0)) {
            shape_free(&shape);
            break;
        }
    }
    add(reader, meaning, shape);
}

typedef void ShapeReader(Reader *reader, Meaning meaning, const json_t *coordinates,
                         const char *pointer);

// NULL for any other type.
static ShapeReader *reader_of(const char *type)
{
    if (strcmp(type, "Point") == 0) {
        return read_point;
    }
    if (strcmp(type, "LineString") == 0) {
        return read_line_string;
    }
    return strcmp(type, "Polygon") == 0 ? read_polygon : NULL;
}

static void read_geometry(Reader *reader, const json_t *tags, const json_t *geometry,
                          const char *pointer)
{
    Arena *arena = &reader->site->arena;
    const char *type = type_of(geometry);
    bool is_multiple = strncmp(type, "Multi", strlen("Multi")) == 0;
    ShapeReader *read_shape = reader_of(type + (is_multiple ? strlen("Multi") : 0));
    const json_t *coordinates = json_object_get(geometry, "coordinates");
    if (!read_shape || !json_is_array(coordinates)) {
        faults_add(reader->faults, FAULT_MALFORMED, pointer,
                   "expected a Feature, or a Point, LineString or Polygon or several with "
                   "\"coordinates\"; "
                   "its \"type\" is '%s'",
                   type);
        return;
    }
    Meaning meaning = tags_read(tags, arena);
    if (!meaning.plural && !reader->has_buildings && read_shape == read_polygon) {
        meaning = tags_read_building(tags);
    }
    const char *at = arena_printf(arena, "%s/coordinates", pointer);
    for (size_t i = 0; i < (is_multiple ? json_array_size(coordinates) : 1); i++) {
        read_shape(reader, meaning, is_multiple ? json_array_get(coordinates, i) : coordinates, at);
    }
}

typedef void Visit(Reader *reader, const json_t *tags, const json_t *geometry, const char *pointer);

static void walk(Reader *reader, Visit *visit, const json_t *tags, const json_t *json,
                 const char *pointer)
{
    Arena *arena = &reader->site->arena;
    const char *type = type_of(json);
    const char *list = strcmp(type, "FeatureCollection") == 0    ? "features"
                       : strcmp(type, "GeometryCollection") == 0 ? "geometries"
                                                                 : NULL;
    if (list) {
        const json_t *members = json_object_get(json, list);
        for (size_t i = 0; i < json_array_size(members); i++) {
            walk(reader, visit, tags, json_array_get(members, i),
                 arena_printf(arena, "%s/%s/%zu", pointer, list, i));
        }
    } else if (strcmp(type, "Feature") != 0) {
        reader->site->pointer = pointer;
        visit(reader, tags, json, pointer);
    } else if (json_is_object(json_object_get(json, "geometry"))) {
        json_t *own = tags_flatten(json_object_get(json, "properties"));
        walk(reader, visit, own, json_object_get(json, "geometry"),
             arena_printf(arena, "%s/geometry", pointer));
        json_decref(own);
    } else if (visit == read_geometry) {
        site_count(&reader->site->left_out, "features with no geometry");
    }
}

static void survey(Reader *reader, const json_t *tags, const json_t *geometry, const char *pointer)
{
    (void)pointer;
    reader->has_areas |= strstr(type_of(geometry), "Polygon") != NULL;
    reader->has_buildings |= json_object_get(tags, "building") != NULL;
}

static void crop(Reader *reader)
{
    const double *area = reader->options->area;
    Site *site = reader->site;
    Extent given = {{area[0], area[1]}, {area[2], area[3]}};
    reader->projection = projection_at(reader->coordinates, extent_middle(given));
    reader->has_projection = site->has_extent = true;
    if (!projection_apply(&reader->projection, given.low, &site->extent.low) ||
        !projection_apply(&reader->projection, given.high, &site->extent.high)) {
        faults_add(reader->faults, FAULT_MALFORMED, "",
                   "the area is not in this map's coordinates");
    }
}

void geojson_read(const json_t *root, const MapOptions *options, Site *site, Faults *faults)
{
    Reader reader = {options, site, faults, projection_guess(root)};
    if (options->has_area) {
        crop(&reader);
    }
    walk(&reader, survey, NULL, root, "");
    walk(&reader, read_geometry, NULL, root, "");
    if (reader.coordinates == COORDINATES_METRES) {
        ARRAY_PUSH(&site->notes,
                   "The map is projected already, and its units were taken as metres.");
    }
}
