// Cameras: their lenses, their framings, and whom they follow.
#include "format/section/sections.h"

#include "format/json/quantity.h"

#include <string.h>

#define LENS_RANGE_MM ((Range){4, 2000})
#define SENSOR_RANGE_MM ((Range){2, 200})
#define ASPECT_RANGE ((Range){0.25, 4})
#define DEFAULT_ASPECT (16.0 / 9)
#define EYE_HEIGHT_M 1.7
#define CHEST_HEIGHT_M 1.3

enum {
    DEFAULT_LENS_MM = 35,
    FULL_FRAME_MM = 36,
    DEFAULT_MOVE_SECONDS = 5,
    DEFAULT_FOLLOWING_M = 5,
};

// NAN unless it is written as "16:9".
static double parse_ratio(const char *text, Arena *scratch)
{
    const char *colon = strchr(text, ':');
    if (!colon) {
        return NAN;
    }
    const char *sides[] = {arena_strndup(scratch, text, (size_t)(colon - text)), colon + 1};
    Quantity lengths[2];
    for (int i = 0; i < 2; i++) {
        size_t length = quantity_scan(sides[i], &lengths[i]);
        if (length == 0 || sides[i][length] || lengths[i].unit != UNIT_NONE) {
            return NAN;
        }
    }
    return lengths[1].number > 0 ? lengths[0].number / lengths[1].number : NAN;
}

static double read_aspect(Compiler *compiler, const Item *item)
{
    if (!item->json || json_is_number(item->json)) {
        return field_number(item, ASPECT_RANGE, DEFAULT_ASPECT);
    }
    const char *text = json_string_value(item->json);
    double aspect = text ? parse_ratio(text, &compiler->scratch) : NAN;
    if (aspect >= ASPECT_RANGE.low && aspect <= ASPECT_RANGE.high) {
        return aspect;
    }
    item_expected(item, "a width to a height from \"1:4\" to \"4:1\", such as \"16:9\" or 2.39");
    return DEFAULT_ASPECT;
}

static void read_place(const Item *item, double place[3])
{
    double numbers[3];
    Range range = {-LIMIT_COORDINATE_M, LIMIT_COORDINATE_M};
    if (field_numbers(item, range, "a point with its height, [x, y, z]", numbers, 3)) {
        memcpy(place, numbers, sizeof numbers);
    }
}

// What the record leaves out stays as it is in `framing`.
static Framing read_framing(const Item *record, const Camera *camera, Framing framing)
{
    read_place(item_get(record, "at"), framing.at);
    read_place(item_get(record, "looks_at"), framing.looks_at);
    framing.lens_mm = field_number(item_get(record, "lens"), LENS_RANGE_MM, framing.lens_mm);
    if (!camera->pans && framing.at[0] == framing.looks_at[0] &&
        framing.at[1] == framing.looks_at[1] && framing.at[2] == framing.looks_at[2]) {
        ITEM_FAULT(record, "this camera looks at its own place; change \"at\" or \"looks_at\"");
    }
    return framing;
}

// From the south: of whom it follows, or else of the whole ground.
static Framing default_framing(const Camera *camera, Vec2 ground)
{
    Framing framing = {{ground.x / 2, 0, EYE_HEIGHT_M + ground.y / 4},
                       {ground.x / 2, ground.y / 2, CHEST_HEIGHT_M},
                       DEFAULT_LENS_MM};
    if (camera->follow_count > 0) {
        framing.looks_at[0] = framing.looks_at[1] = 0;
    }
    if (camera->follow_count > 0 && !camera->pans) {
        memcpy(framing.at, (double[]){0, -DEFAULT_FOLLOWING_M, EYE_HEIGHT_M}, sizeof framing.at);
    }
    return framing;
}

static void read_following(Compiler *compiler, const Item *item, Camera *camera)
{
    Items names = item_elements(item_get(item, "follows"));
    if (names.count > LIMIT_FOLLOWED) {
        ITEM_FAULT(item_get(item, "follows"), "%u are over the limit of %d; follow fewer",
                   names.count, LIMIT_FOLLOWED);
        return;
    }
    ObjectId *follows = ARENA_NEW(compiler->arena, ObjectId, names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        if (!names.items[i].json) {
            item_expected(&names.items[i], "a name in quotes");
        }
        follows[i] = compiler_look_up_body(compiler, &names.items[i]);
    }
    camera->follows = follows;
    camera->follow_count = names.count;
    const Item *pans = item_get(item, "pans");
    camera->pans = field_flag(pans, false);
    if (camera->pans && names.count == 0) {
        camera->pans = false;
        ITEM_WARN(pans, "this camera has nobody to pan with; add \"follows\"");
    }
}

static Camera read_camera(Compiler *compiler, Item *item)
{
    Camera camera = {0};
    if (!item_is_record(item, WORDS("at", "looks_at", "lens", "sensor", "aspect", "follows", "pans",
                                    "to", "over", "title"))) {
        return camera;
    }
    camera.title = field_text(item_get(item, "title"), compiler->arena);
    camera.sensor_mm = field_number(item_get(item, "sensor"), SENSOR_RANGE_MM, FULL_FRAME_MM);
    camera.aspect = read_aspect(compiler, item_get(item, "aspect"));
    read_following(compiler, item, &camera);
    camera.from =
        read_framing(item, &camera, default_framing(&camera, compiler->model->ground.size));
    camera.over_s = field_seconds(item_get(item, "over"), DEFAULT_MOVE_SECONDS);
    Item *to = item_get(item, "to");
    camera.moves = to->json && item_is_record(to, WORDS("at", "looks_at", "lens"));
    if (camera.moves) {
        camera.to = read_framing(to, &camera, camera.from);
    }
    return camera;
}

void cameras_read(Compiler *compiler)
{
    Items entries = compiler_entries(compiler, "cameras");
    Camera *cameras = ARENA_NEW(compiler->arena, Camera, min_u32(entries.count, LIMIT_CAMERAS));
    ARRAY_EACH (Item, entry, &entries) {
        uint32_t id = compiler_declare(compiler, &compiler->draft->camera_names, entry,
                                       LIMIT_CAMERAS, "cameras");
        if (id != NONE) {
            cameras[id] = read_camera(compiler, entry);
        }
    }
    compiler->draft->cameras = cameras;
}
