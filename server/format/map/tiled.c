#include "format/map/tiled.h"

#include "format/map/settle.h"

#include <math.h>
#include <strings.h>

#include "format/map/document.h"

#define USUAL_WALL_M 2.0

enum {
    LIMIT_COPIED_BYTES = 64 << 20
};

const char *tiled_word(const json_t *json, const char *key)
{
    const json_t *word = json_object_get(json, key);
    return json_string_length(word) > 0 ? json_string_value(word) : NULL;
}

// Tiled 1.9 alone calls it a class.
const char *tiled_class(const json_t *json)
{
    return tiled_word(json, "class") ? tiled_word(json, "class") : tiled_word(json, "type");
}

static const json_t *find_property(const json_t *json, const char *name)
{
    const json_t *properties = json_object_get(json, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const char *own = tiled_word(json_array_get(properties, i), "name");
        if (own && strcasecmp(own, name) == 0) {
            return json_object_get(json_array_get(properties, i), "value");
        }
    }
    // Before Tiled 1.2 they were an object.
    return json_object_get(properties, name);
}

static bool is_true(const json_t *value)
{
    const char *word = json_string_value(value);
    return json_is_true(value) || json_number_value(value) != 0 ||
           (word && (strcasecmp(word, "true") == 0 || strcasecmp(word, "yes") == 0 ||
                     strcmp(word, "1") == 0));
}

static const char *const solid_words[] = {
    "collides", "collide",  "collision", "collisions", "collidable", "collider", "solid",
    "blocked",  "blocking", "wall",      "walls",      "obstacle",   "obstacles"};

bool tiled_is_solid(const Tiled *tiled, const json_t *json, bool fallback)
{
    const json_t *value = tiled->options->solid ? find_property(json, tiled->options->solid) : NULL;
    for (size_t i = 0; !value && i < COUNT_OF(solid_words); i++) {
        value = find_property(json, solid_words[i]);
    }
    const json_t *opposite = find_property(json, "walkable");
    opposite = opposite ? opposite : find_property(json, "passable");
    return value ? is_true(value) : opposite ? !is_true(opposite) : fallback;
}

bool tiled_names_solid(const Tiled *tiled, const char *word)
{
    const char *own = tiled->options->solid;
    bool is_solid = word && own && strcasecmp(word, own) == 0;
    for (size_t i = 0; word && i < COUNT_OF(solid_words); i++) {
        size_t length = strlen(solid_words[i]);
        is_solid |= strncasecmp(word, solid_words[i], length) == 0 && strchr(" _-", word[length]);
    }
    return is_solid;
}

double tiled_height(const json_t *json, double fallback_m)
{
    // A property is text unless its author has chosen another type.
    const json_t *value = find_property(json, "height");
    double height_m =
        json_is_string(value) ? strtod(json_string_value(value), NULL) : json_number_value(value);
    return height_m > 0 && height_m < 1000 ? height_m : fallback_m;
}

bool tiled_fills_cell(const Tiled *tiled, const Shape *shape)
{
    double cell_area = tiled->tile_px.x * tiled->tile_px.y;
    return fabs(shape_area(shape) - cell_area) < cell_area / 50;
}

Point tiled_to_metres(const Tiled *tiled, Point pixels)
{
    double tile_m = tiled->options->tile_m;
    return (Point){pixels.x / tiled->tile_px.x * tile_m, -pixels.y / tiled->tile_px.y * tile_m};
}

bool tiled_copy(Tiled *tiled, uint64_t bytes, const char *pointer)
{
    bool was_within = tiled->copied_bytes <= LIMIT_COPIED_BYTES;
    tiled->copied_bytes += bytes;
    if (was_within && tiled->copied_bytes > LIMIT_COPIED_BYTES) {
        faults_add(tiled->faults, FAULT_MALFORMED, pointer,
                   "tilesets, templates and tiles' shapes, counted at each use, are over the limit "
                   "of %d MB; import a smaller part",
                   LIMIT_COPIED_BYTES >> 20);
    }
    return tiled->copied_bytes <= LIMIT_COPIED_BYTES;
}

// Returns its number among the others; or NONE, with a fault.
static uint32_t read_other(Tiled *tiled, const char *path, const char *pointer)
{
    Text content = {0};
    Faults own = {0};
    Document document = {0};
    Text why = {0};
    const char *problem = tiled->options->load(tiled->options->context, path, &content);
    if (problem) {
        text_printf(&why, "%s; keep it beside the map, or embed it in Tiled", problem);
    } else if (map_document_read(path, text_string(&content), content.count, tiled->census,
                                 &document, &own)) {
        ARRAY_PUSH(&tiled->others, document);
        ARRAY_PUSH(&tiled->other_sizes, content.count);
    } else {
        fault_describe(own.list.items, &why);
    }
    if (!document.root) {
        faults_add(tiled->faults, FAULT_MALFORMED, pointer, "cannot read '%s': %s", path,
                   text_string(&why));
    }
    ARRAY_FREE(&why);
    ARRAY_FREE(&content);
    faults_free(&own);
    return document.root ? names_add(&tiled->other_paths, document.file) : NONE;
}

const json_t *tiled_load(Tiled *tiled, const char *path, const char *pointer)
{
    uint32_t number = names_find(&tiled->other_paths, path);
    if (number == NONE && tiled->copied_bytes <= LIMIT_COPIED_BYTES) {
        number = read_other(tiled, path, pointer);
    }
    return number != NONE && tiled_copy(tiled, tiled->other_sizes.items[number], pointer)
               ? tiled->others.items[number].root
               : NULL;
}

typedef void LayerVisit(Tiled *tiled, const json_t *json, Layer layer);

static bool is_of_type(const json_t *layer, const char *type)
{
    return tiled_word(layer, "type") && strcmp(tiled_word(layer, "type"), type) == 0;
}

static void measure_layer(Tiled *tiled, const json_t *json, Layer layer)
{
    if (is_of_type(json, "tilelayer")) {
        tile_layer_measure(tiled, json, layer);
    }
}

static void read_layer(Tiled *tiled, const json_t *json, Layer layer)
{
    tiled->site->pointer = layer.pointer;
    if (is_of_type(json, "tilelayer")) {
        tile_layer_read(tiled, json, layer);
    } else if (is_of_type(json, "objectgroup")) {
        object_layer_read(tiled, json, layer);
    } else {
        site_count(&tiled->site->left_out, "image layers");
    }
}

static void visit_layers(Tiled *tiled, LayerVisit *visit, const json_t *parent, Layer outer)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers) && tiled->faults->error_count == 0; i++) {
        const json_t *json = json_array_get(layers, i);
        bool is_named_solid = tiled_names_solid(tiled, tiled_word(json, "name")) ||
                              tiled_names_solid(tiled, tiled_word(json, "class"));
        Layer layer = {
            arena_printf(&tiled->site->arena, "%s/layers/%zu", outer.pointer, i),
            {outer.offset_px.x + tiled_number(json, "offsetx"),
             outer.offset_px.y + tiled_number(json, "offsety")},
            tiled_is_solid(tiled, json, outer.is_solid || is_named_solid),
            tiled_height(json, outer.height_m),
        };
        if (is_of_type(json, "group")) {
            visit_layers(tiled, visit, json, layer);
        } else {
            visit(tiled, json, layer);
        }
    }
}

static bool has_measure(Tiled *tiled, const json_t *map, const char *key)
{
    if (tiled_number(map, key) >= 1) {
        return true;
    }
    const char *pointer =
        json_object_get(map, key) ? arena_printf(&tiled->site->arena, "/%s", key) : "";
    faults_add(tiled->faults, FAULT_MALFORMED, pointer,
               "a map needs a \"%s\" that is a number, of 1 or more", key);
    return false;
}

static bool read_grid(Tiled *tiled, const json_t *map)
{
    const char *orientation = tiled_word(map, "orientation");
    bool is_isometric = orientation && strcmp(orientation, "isometric") == 0;
    if (orientation && !is_isometric && strcmp(orientation, "orthogonal") != 0) {
        faults_add(tiled->faults, FAULT_MALFORMED, "/orientation",
                   "%s maps are not supported; only orthogonal and isometric ones are",
                   orientation);
        return false;
    }
    bool is_finite = !is_true(json_object_get(map, "infinite"));
    // An isometric map's objects are placed on the square grid that it is a view of.
    const char *across = is_isometric ? "tileheight" : "tilewidth";
    if (!has_measure(tiled, map, across) || !has_measure(tiled, map, "tileheight") ||
        (is_finite && !(has_measure(tiled, map, "width") && has_measure(tiled, map, "height")))) {
        return false;
    }
    tiled->tile_px = (Point){tiled_number(map, across), tiled_number(map, "tileheight")};
    double tile_m = tiled->options->tile_m;
    tiled->site->has_extent = is_finite;
    tiled->site->extent = is_finite ? (Extent){{0, -tiled_number(map, "height") * tile_m},
                                               {tiled_number(map, "width") * tile_m, 0}}
                                    : extent_none();
    return !is_finite || settle_check_extent(tiled->site->extent, tiled->faults);
}

void tiled_read(json_t *root, const MapOptions *options, Census *census, Site *site, Faults *faults)
{
    Tiled tiled = {options, site, faults, census};
    if (read_grid(&tiled, root)) {
        tilesets_read(&tiled, root);
        Layer whole = {"", .height_m = USUAL_WALL_M};
        visit_layers(&tiled, measure_layer, root, whole);
        visit_layers(&tiled, read_layer, root, whole);
        site->pointer = "/layers";
        tile_layers_finish(&tiled);
    }
    bool has_obstacle = false;
    ARRAY_EACH (const Feature, feature, &site->features) {
        has_obstacle |= feature->kind == FEATURE_OBSTACLE;
        site->extent = site->has_extent ? site->extent
                                        : extent_join(site->extent, shape_extent(&feature->shape));
    }
    // An infinite map reaches as far as anything has been drawn.
    site->has_extent = site->extent.low.x <= site->extent.high.x;
    if (!has_obstacle) {
        ARRAY_PUSH(&site->notes,
                   "Nothing blocks the way. Give tiles a property \"collides\", call a "
                   "layer \"Collision\", or name a layer, class or property with --solid.");
    }
    ARRAY_FREE(&tiled.tiles);
    free(tiled.solids.heights_m);
    names_free(&tiled.other_paths);
    ARRAY_FREE(&tiled.other_sizes);
    documents_free(&tiled.others);
}
