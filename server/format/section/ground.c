// The ground, its obstacles and the zones: everything that is a polygon.
#include "format/section/sections.h"

#include "format/section/looks.h"

#define IMAGE_START "data:image/"

enum {
    LIMIT_TRACING_BYTES = 500000
};

#define OBSTACLE_HEIGHT_M 3
#define POLYGON_EXAMPLE "[[0, 0], [4, 0], [4, 3]]"

// A ring that crosses itself may have a signed area of zero, and still cover ground.
static bool has_area(Ring ring)
{
    for (uint32_t i = 2; i < ring.count; i++) {
        Vec2 first = ring.points[0];
        if (vec2_cross(vec2_sub(ring.points[1], first), vec2_sub(ring.points[i], first)) != 0) {
            return true;
        }
    }
    return false;
}

// A faulty ring has no points.
static Ring read_ring(Compiler *compiler, const Item *item)
{
    if (!json_is_array(item->json)) {
        if (item->json) {
            item_expected(item, "a list of points such as " POLYGON_EXAMPLE);
        }
        return (Ring){0};
    }
    if (!compiler_spend(compiler, BUDGET_POINTS, json_array_size(item->json), item)) {
        return (Ring){0};
    }
    Items elements = item_elements(item);
    Vec2 *points = ARENA_NEW(compiler->arena, Vec2, elements.count);
    Ring ring = {points};
    bool is_whole = true;
    ARRAY_EACH (const Item, element, &elements) {
        Vec2 point;
        if (!field_point(element, &point)) {
            is_whole = false;
        } else if (ring.count == 0 || !vec2_equals(point, points[ring.count - 1])) {
            points[ring.count++] = point;
        }
    }
    ring.count -= ring.count > 1 && vec2_equals(points[0], points[ring.count - 1]);
    if (is_whole && !has_area(ring)) {
        ITEM_FAULT(item, "this polygon covers no ground; give at least three points that are not "
                         "on one line");
        is_whole = false;
    }
    return is_whole ? ring : (Ring){0};
}

// A faulty polygon has no rings.
static Polygon read_polygon(Compiler *compiler, const Item *region)
{
    Items holes = item_elements(item_get(region, "holes"));
    Ring *rings = ARENA_NEW(compiler->arena, Ring, 1 + holes.count);
    rings[0] = read_ring(compiler, item_need(region, "polygon", POLYGON_EXAMPLE));
    bool is_whole = rings[0].count > 0;
    for (uint32_t i = 0; i < holes.count; i++) {
        rings[1 + i] = read_ring(compiler, &holes.items[i]);
        is_whole = is_whole && rings[1 + i].count > 0;
    }
    return is_whole ? (Polygon){rings, 1 + holes.count, ring_bounds(rings[0])} : (Polygon){0};
}

static void read_obstacle(Compiler *compiler, Item *entry)
{
    if (!item_is_record(entry, WORDS("polygon", "holes", "height", "look"))) {
        return;
    }
    Obstacle obstacle = {arena_strdup(compiler->arena, entry->key), .object = NONE};
    obstacle.polygon = read_polygon(compiler, entry);
    obstacle.height_m = (float)field_number(item_get(entry, "height"), (Range){0, LIMIT_GROUND_M},
                                            OBSTACLE_HEIGHT_M);
    obstacle.look = looks_read(compiler, entry, LOOK_OF_OBSTACLE, NULL);
    if (obstacle.polygon.ring_count) {
        ARRAY_PUSH(&compiler->obstacles, obstacle);
    }
}

// Only editors use it. It must hold the picture itself, so that opening a world fetches nothing.
static void check_tracing(Item *item)
{
    if (!item->json || !item_is_record(item, WORDS("image", "at", "size"))) {
        return;
    }
    const Item *image = item_need(item, "image", "\"data:image/png;base64,...\"");
    const char *text = json_string_value(image->json);
    if (image->json && (!text || strncmp(text, IMAGE_START, strlen(IMAGE_START)) != 0 ||
                        strlen(text) > LIMIT_TRACING_BYTES)) {
        ITEM_FAULT(image, "expected a picture as text that starts with %s, of up to %d bytes",
                   IMAGE_START, LIMIT_TRACING_BYTES);
    }
    Vec2 pair;
    field_point(item_need(item, "at", "[0, 0]"), &pair);
    field_pair(item_need(item, "size", "[30, 20]"), (Range){0, LIMIT_COORDINATE_M},
               "[width, depth] in metres", &pair);
}

void ground_read(Compiler *compiler)
{
    Ground *ground = &compiler->draft->ground;
    // Should the size be faulty, nothing is then said to lie off the ground.
    ground->size = (Vec2){LIMIT_COORDINATE_M, LIMIT_COORDINATE_M};
    Item *item = item_need(compiler->world, "ground", "{\"size\": [30, 20]}");
    if (!item->json || !item_is_record(item, WORDS("size", "obstacles", "look", "tracing"))) {
        return;
    }
    field_pair(item_need(item, "size", "[30, 20]"), (Range){1, LIMIT_GROUND_M},
               "[width, depth] in metres", &ground->size);
    ground->look = looks_read(compiler, item, LOOK_OF_GROUND, NULL);
    check_tracing(item_get(item, "tracing"));
    compiler->obstacle_section = item_get(item, "obstacles");
}

void obstacles_read(Compiler *compiler)
{
    const Item *own = compiler->obstacle_section;
    if (!own) {
        return;
    }
    Items entries = compiler_add_copies(compiler, "obstacles", own, item_entries(own));
    if (compiler_spend(compiler, BUDGET_OBSTACLES, entries.count, own)) {
        ARRAY_EACH (Item, entry, &entries) {
            read_obstacle(compiler, entry);
        }
    }
}

void zones_read(Compiler *compiler)
{
    Items entries = compiler_entries(compiler, "zones");
    Zone *zones = ARENA_NEW(compiler->arena, Zone, entries.count);
    compiler->draft->zones = compiler->zones = zones;
    compiler->zone_items = entries;
    ARRAY_EACH (Item, entry, &entries) {
        Zone *zone = &zones[compiler_add_name(compiler, &compiler->draft->zone_names, entry->key)];
        if (!item_is_record(entry, WORDS("polygon", "holes", "look", "context"))) {
            continue;
        }
        zone->polygon = read_polygon(compiler, entry);
        if (zone->polygon.ring_count) {
            zone->middle = polygon_middle(&zone->polygon);
        }
        zone->look = looks_read(compiler, entry, LOOK_OF_GROUND, NULL);
    }
}
