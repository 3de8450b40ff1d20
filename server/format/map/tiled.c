#include "format/map/tiled.h"

#include <math.h>
#include <strings.h>

#include "format/map/document.h"

#define USUAL_WALL_M 2.0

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

Point tiled_to_metres(const Tiled *tiled, Point pixels)
{
    double tile_m = tiled->options->tile_m;
    return (Point){pixels.x / tiled->tile_px.x * tile_m, -pixels.y / tiled->tile_px.y * tile_m};
}

const json_t *tiled_load(Tiled *tiled, const char *path, const char *pointer)
{
    ARRAY_EACH (const Document, known, &tiled->others) {
        if (strcmp(known->file, path) == 0) {
            return known->root;
        }
    }
    Text content = {0};
    Faults own = {0};
    Document document = {0};
    Text why = {0};
    const char *problem = tiled->options->load(tiled->options->context, path, &content);
    if (problem) {
        text_printf(&why, "%s; keep it beside the map, or embed it in Tiled", problem);
    } else if (map_document_read(path, text_string(&content), content.count, &document, &own)) {
        ARRAY_PUSH(&tiled->others, document);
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
    return document.root;
}

static void read_layers(Tiled *tiled, const json_t *parent, Layer outer)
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
        const char *type = tiled_word(json, "type") ? tiled_word(json, "type") : "";
        if (strcmp(type, "tilelayer") == 0) {
            tile_layer_read(tiled, json, layer);
        } else if (strcmp(type, "objectgroup") == 0) {
            object_layer_read(tiled, json, layer);
        } else if (strcmp(type, "group") == 0) {
            read_layers(tiled, json, layer);
        } else {
            site_count(&tiled->site->left_out, "image layers");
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
    return true;
}

void tiled_read(json_t *root, const MapOptions *options, Site *site, Faults *faults)
{
    Tiled tiled = {options, site, faults};
    if (read_grid(&tiled, root)) {
        tilesets_read(&tiled, root);
        read_layers(&tiled, root, (Layer){"", .height_m = USUAL_WALL_M});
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
    ARRAY_FREE(&tiled.solid_cells);
    documents_free(&tiled.others);
}
