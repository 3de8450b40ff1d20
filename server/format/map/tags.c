#include "format/map/tags.h"

#include <ctype.h>
#include <math.h>

#define STOREY_M 3.2
#define FOOT_M 0.3048
#define INCH_M 0.0254
#define USUAL_BUILDING_M 9.0
#define HEADROOM_M 2.2
#define MOST_HEIGHT_M 1000.0

typedef struct {
    const char *key;
    const char *values; // each between bars; NULL for any but "no"
    const char *plural;
    FeatureKind kind;
    const char *noun;
    const char *look;
    double height_m;
    bool draws_crowd;
} Sense;

// The first that fits wins.
static const Sense senses[] = {
    {"building", NULL, "buildings", FEATURE_OBSTACLE, "building", "building", USUAL_BUILDING_M},
    {"amenity", "|bench|", "benches", FEATURE_THING, "bench"},
    {"amenity", "|fountain|", "fountains", FEATURE_THING, "fountain"},
    {"natural", "|tree|", "trees", FEATURE_THING, "tree"},
    {"highway", "|street_lamp|", "lamps", FEATURE_THING, "lamp"},
    {"historic", "|memorial|monument|", "statues", FEATURE_THING, "statue"},
    {"artwork_type", "|statue|sculpture|", "statues", FEATURE_THING, "statue"},
    {"natural", "|water|", "waters", FEATURE_OBSTACLE, "water", "water", 0.1},
    {"waterway", "|riverbank|dock|", "waters", FEATURE_OBSTACLE, "water", "water", 0.1},
    {"place", "|square|", "squares", FEATURE_ZONE, "square", "cobbles", .draws_crowd = true},
    {"amenity", "|marketplace|", "squares", FEATURE_ZONE, "square", "cobbles", .draws_crowd = true},
    {"highway", "|pedestrian|", "squares", FEATURE_ZONE, "square", "cobbles", .draws_crowd = true},
    {"leisure", "|park|garden|common|", "parks", FEATURE_ZONE, "park", "grass",
     .draws_crowd = true},
    {"leisure", "|playground|", "playgrounds", FEATURE_ZONE, "playground", "sand",
     .draws_crowd = true},
    {"landuse", "|grass|village_green|meadow|", "lawns", FEATURE_ZONE, "lawn", "grass"},
    {"barrier", "|wall|city_wall|", "walls", FEATURE_OBSTACLE, "wall", "wall", 2},
    {"barrier", "|fence|retaining_wall|", "fences", FEATURE_OBSTACLE, "fence", "wall", 1.1},
    {"barrier", "|hedge|", "hedges", FEATURE_OBSTACLE, "hedge", "hedge", 1.2},
};

static void add_tag(json_t *tags, const char *key, size_t length, json_t *value)
{
    Text lower = {0};
    for (size_t i = 0; i < length; i++) {
        text_append(&lower, &(char){(char)tolower((unsigned char)key[i])}, 1);
    }
    json_object_set_new(tags, text_string(&lower), value);
    ARRAY_FREE(&lower);
}

// Returns where the quoted text ends, after its closing quote.
static const char *read_quoted(const char *at, Text *text)
{
    text->count = 0;
    at = strchr(at, '"');
    for (at = at ? at + 1 : ""; *at && *at != '"'; at++) {
        at += *at == '\\' && at[1];
        text_append(text, at, 1);
    }
    return *at ? at + 1 : at;
}

// GDAL, and so QGIS, packs the rarer tags as "key"=>"value","key"=>"value".
static void add_packed(json_t *tags, const char *packed)
{
    Text key = {0};
    Text value = {0};
    while (*packed) {
        packed = read_quoted(read_quoted(packed, &key), &value);
        add_tag(tags, text_string(&key), key.count, json_string(text_string(&value)));
    }
    ARRAY_FREE(&key);
    ARRAY_FREE(&value);
}

static void add_all(json_t *tags, const json_t *properties)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)properties, key, value) {
        if (strcmp(key, "tags") == 0 && json_is_object(value)) {
            add_all(tags, value);
        } else if (strcmp(key, "other_tags") == 0 && json_is_string(value)) {
            add_packed(tags, json_string_value(value));
        } else if (json_string_length(value) > 0) {
            add_tag(tags, key, strlen(key), json_incref(value));
        } else if (json_is_number(value)) {
            add_tag(tags, key, strlen(key), json_sprintf("%g", json_number_value(value)));
        } else if (json_is_true(value)) {
            add_tag(tags, key, strlen(key), json_string("yes"));
        }
    }
}

json_t *tags_flatten(const json_t *properties)
{
    json_t *tags = json_object();
    add_all(tags, properties);
    return tags;
}

static const char *tag(const json_t *tags, const char *key)
{
    return json_string_value(json_object_get(tags, key));
}

// As people write it: 12, 12,5 m, 40 ft or 40'6". NAN if it is absent or no number.
static double measure(const json_t *tags, const char *key)
{
    char text[32];
    text_copy_fitting(text, sizeof text, tag(tags, key) ? tag(tags, key) : "");
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ',')) {
        *comma = '.';
    }
    char *unit = text;
    double number = strtod(text, &unit);
    if (unit == text || !isfinite(number)) {
        return NAN;
    }
    unit += strspn(unit, " ");
    if (*unit == '\'') {
        return number * FOOT_M + strtod(unit + 1, NULL) * INCH_M;
    }
    return *unit == 'f' ? number * FOOT_M : number;
}

static double height_of(const json_t *tags, double usual_m)
{
    const double guesses_m[] = {
        measure(tags, "height"),
        measure(tags, "building:height"),
        (measure(tags, "building:levels") + fmax(measure(tags, "roof:levels"), 0)) * STOREY_M,
        measure(tags, "building_levels") * STOREY_M,
        measure(tags, "levels") * STOREY_M,
    };
    for (size_t i = 0; i < COUNT_OF(guesses_m); i++) {
        if (guesses_m[i] > 0 && guesses_m[i] <= MOST_HEIGHT_M) {
            return guesses_m[i];
        }
    }
    return usual_m;
}

static bool has_value(const json_t *tags, const char *key, const char *values)
{
    const char *value = tag(tags, key);
    if (!value || !values) {
        return value && strcmp(value, "no") != 0;
    }
    size_t length = strlen(value);
    for (const char *at = values + 1; *at; at = strchr(at, '|') + 1) {
        if (strncmp(at, value, length) == 0 && at[length] == '|') {
            return true;
        }
    }
    return false;
}

static Meaning meaning_of(const json_t *tags, const Sense *sense)
{
    if (has_value(tags, "location", "|underground|") ||
        (measure(tags, "layer") < 0 && !has_value(tags, "natural", "|water|"))) {
        return (Meaning){.plural = "underground"};
    }
    if (has_value(tags, "building", "|roof|bridge|carport|") ||
        measure(tags, "min_height") >= HEADROOM_M || measure(tags, "building:min_level") >= 1) {
        return (Meaning){.plural = "roofs, which people pass under"};
    }
    // A direction is by the compass.
    double direction = measure(tags, "direction");
    Feature feature = {sense->kind, sense->noun, tag(tags, "name"), sense->look};
    feature.height_m = sense->kind == FEATURE_OBSTACLE ? height_of(tags, sense->height_m) : 0;
    feature.heading = fabs(direction) <= 360 ? fmod(450 - direction, 360) : 0;
    feature.draws_crowd = sense->draws_crowd;
    return (Meaning){feature, sense->plural, strcmp(sense->key, "barrier") == 0};
}

Meaning tags_read_building(const json_t *tags)
{
    return meaning_of(tags, &senses[0]);
}

Meaning tags_read(const json_t *tags, Arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(senses); i++) {
        if (has_value(tags, senses[i].key, senses[i].values)) {
            return meaning_of(tags, &senses[i]);
        }
    }
    static const char *const main_keys[] = {
        "highway", "railway", "amenity",  "shop",  "leisure",  "landuse",  "natural",
        "barrier", "tourism", "man_made", "place", "waterway", "boundary", "building:part"};
    for (size_t i = 0; i < COUNT_OF(main_keys); i++) {
        if (tag(tags, main_keys[i])) {
            return (Meaning){.plural =
                                 arena_printf(arena, "other features tagged %s", main_keys[i])};
        }
    }
    return (Meaning){.plural = NULL};
}
