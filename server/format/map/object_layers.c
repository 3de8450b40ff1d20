#include "format/map/tiled.h"

#include "format/map/settle.h"

#include <math.h>

static bool has(const json_t *object, const char *key)
{
    return json_object_get(object, key) && !json_is_false(json_object_get(object, key));
}

static Shape unplaced_outline(const json_t *object)
{
    Point size = {tiled_number(object, "width"), tiled_number(object, "height")};
    const json_t *corners =
        json_object_get(object, has(object, "polygon") ? "polygon" : "polyline");
    Shape shape = {0};
    for (size_t i = 0; i < json_array_size(corners); i++) {
        const json_t *corner = json_array_get(corners, i);
        ARRAY_PUSH(&shape.points, (Point){tiled_number(corner, "x"), tiled_number(corner, "y")});
    }
    if (has(object, "polygon")) {
        shape_end_ring(&shape);
    } else if (has(object, "ellipse")) {
        shape_free(&shape);
        shape = shape_of_ellipse((Point){size.x / 2, size.y / 2}, size.x / 2, size.y / 2);
    } else if (!corners) {
        // A tile stands on its place, and any other box hangs from it.
        double top = has(object, "gid") ? -size.y : 0;
        shape = shape_of_box((Extent){{0, top}, {size.x, top + size.y}});
    }
    if (shape.points.count == 0) {
        ARRAY_PUSH(&shape.points, (Point){0, 0});
    }
    return shape;
}

Shape object_outline(const json_t *object)
{
    Shape shape = unplaced_outline(object);
    double angle = tiled_number(object, "rotation") * RADIANS_PER_DEGREE;
    Point at = {tiled_number(object, "x"), tiled_number(object, "y")};
    ARRAY_EACH (Point, point, &shape.points) {
        *point = (Point){at.x + point->x * cos(angle) - point->y * sin(angle),
                         at.y + point->x * sin(angle) + point->y * cos(angle)};
    }
    return shape;
}

// What its tileset says of the tile that an object shows; or NULL.
static const json_t *find_tile(Tiled *tiled, const json_t *object)
{
    double id = tiled_number(object, "gid");
    const TilesetTile *tile =
        id > 0 && id <= UINT32_MAX ? tilesets_find(tiled, (uint32_t)id) : NULL;
    return tile ? tile->json : NULL;
}

// As add_object, for one that is of no known type and blocks nobody.
static const char *add_passable(Site *site, const json_t *object, const char *name, Shape shape,
                                double heading)
{
    if (shape.points.count == 1 || (has(object, "gid") && name)) {
        return site_add_thing(site, "marker", name, shape, heading) ? "markers" : NULL;
    }
    if (has(object, "gid") || has(object, "text") || has(object, "polyline")) {
        site_count(&site->left_out,
                   has(object, "polyline") ? "lines" : "objects that are only pictures or text");
        shape_free(&shape);
        return NULL;
    }
    return site_add(site, (Feature){FEATURE_ZONE, "zone", name, NULL, shape}) ? "zones" : NULL;
}

// Takes over the shape. Returns what it counts as among what was taken, or NULL.
static const char *add_object(Tiled *tiled, const json_t *object, Layer layer, Shape shape)
{
    Site *site = tiled->site;
    const json_t *of_tile = find_tile(tiled, object);
    const char *name = tiled_word(object, "name");
    const char *class = tiled_class(object) ? tiled_class(object) : tiled_class(of_tile);
    const char *type = settle_find_type(class ? class : name);
    double heading = fmod(-tiled_number(object, "rotation"), 360);
    bool is_solid =
        tiled_is_solid(tiled, of_tile, layer.is_solid || tiled_names_solid(tiled, class));
    if (type) {
        return site_add_thing(site, type, name, shape, heading) ? "things" : NULL;
    }
    if (tiled_is_solid(tiled, object, is_solid) && shape.points.count > 1) {
        Feature wall = {FEATURE_OBSTACLE, "wall", name, NULL, shape};
        wall.height_m = tiled_height(object, tiled_height(of_tile, layer.height_m));
        return (shape.ring_ends.count > 0 ? site_add : site_add_wall)(site, wall) ? "solid objects"
                                                                                  : NULL;
    }
    return add_passable(site, object, name ? name : class, shape, heading);
}

// The object with what its template gives it, for the caller to release.
static json_t *fill_in(Tiled *tiled, json_t *own, const char *pointer)
{
    const char *path = tiled_word(own, "template");
    const json_t *template = path ? tiled_load(tiled, path, pointer) : NULL;
    json_t *model = json_object_get(template, "object");
    model = model ? model : json_array_get(json_object_get(template, "objects"), 0);
    json_t *object = json_is_object(model) ? json_copy(model) : json_object();
    if (has(object, "gid")) {
        // Its number is in the template's own tileset, and so says nothing here.
        json_object_set_new(object, "gid", json_true());
    }
    json_object_update(object, own);
    return object;
}

void object_layer_read(Tiled *tiled, const json_t *json, Layer layer)
{
    const json_t *objects = json_object_get(json, "objects");
    for (size_t i = 0; i < json_array_size(objects) && tiled->faults->error_count == 0; i++) {
        const char *pointer = arena_printf(&tiled->site->arena, "%s/objects/%zu", layer.pointer, i);
        tiled->site->pointer = pointer;
        json_t *object = fill_in(tiled, json_array_get(objects, i), pointer);
        Shape shape = object_outline(object);
        ARRAY_EACH (Point, point, &shape.points) {
            *point = tiled_to_metres(
                tiled, (Point){point->x + layer.offset_px.x, point->y + layer.offset_px.y});
        }
        const char *taken = add_object(tiled, object, layer, shape);
        if (taken) {
            site_count(&tiled->site->taken, taken);
        }
        json_decref(object);
    }
}
