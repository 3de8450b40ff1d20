// Where things start is settled here, by the world's own seed.
#include "format/section/sections.h"

#define THING_HEIGHT_M 1

enum {
    PLACING_TRIES = 64,
    // Corners of obstacles. Beyond this, all ground counts as free, so a huge world loads quickly.
    MOST_WORK = 100000000,
    CORNER_COUNT = 4,
};

static const Obstacle *find_obstacle(Placement *placement, Vec2 point)
{
    if (placement->work > MOST_WORK) {
        return NULL;
    }
    ARRAY_EACH (const Obstacle, obstacle, &placement->compiler->obstacles) {
        placement->work++;
        if (!box_contains(obstacle->polygon.bounds, point)) {
            continue;
        }
        placement->work += obstacle->polygon.rings[0].count;
        if (polygon_contains(&obstacle->polygon, point)) {
            return obstacle;
        }
    }
    return NULL;
}

void placement_check_actor(Placement *placement, Vec2 at, const Item *item)
{
    const Obstacle *obstacle = find_obstacle(placement, at);
    if (!box_contains((Box){.high = placement->compiler->model->ground.size}, at)) {
        ITEM_WARN(item, "this is off the ground; the actor will be moved to free ground");
    } else if (obstacle) {
        ITEM_WARN(item, "this is inside the obstacle '%s'; the actor will be moved to free ground",
                  obstacle->name);
    }
}

static Vec2 draw_place(Placement *placement, ZoneId zone, Random random)
{
    const Model *model = placement->compiler->model;
    const Polygon *region = zone == NONE ? NULL : &model->zones[zone].polygon;
    Vec2 point;
    int tries = 0;
    do {
        point = region && region->ring_count
                    ? polygon_random_point(region, &random)
                    : box_random_point((Box){.high = model->ground.size}, &random);
    } while (++tries < PLACING_TRIES && find_obstacle(placement, point));
    return point;
}

static Polygon make_footprint(Arena *arena, const Object *thing, Vec2 size)
{
    static const Vec2 unit[CORNER_COUNT] = {
        {-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    Vec2 facing = vec2_from_heading((float)thing->heading.low);
    Vec2 *corners = ARENA_NEW(arena, Vec2, CORNER_COUNT);
    for (uint32_t i = 0; i < CORNER_COUNT; i++) {
        Vec2 offset = {unit[i].x * size.x, unit[i].y * size.y};
        corners[i] = vec2_add(thing->at, vec2_rotate(offset, facing));
    }
    Ring ring = {corners, CORNER_COUNT};
    return (Polygon){arena_copy(arena, &ring, 1, sizeof ring), 1, ring_bounds(ring)};
}

void placement_add_thing(Placement *placement, ObjectId id, Object *thing, const BodyDraft *body,
                         const Item *entry)
{
    Compiler *compiler = placement->compiler;
    uint64_t seed = compiler->model->seed;
    const char *name = model_object_name(compiler->model, id);
    if (!thing->is_placed) {
        thing->at = draw_place(placement, thing->zone, random_stream(seed, name, "/place"));
        thing->is_placed = true;
    }
    if (thing->heading.low != thing->heading.high) {
        Random random = random_stream(seed, name, "/heading");
        double heading = random_between(&random, thing->heading.low, thing->heading.high);
        thing->heading = (Spread){heading, heading};
    }

    Vec2 size = body->footprint_m;
    bool has_footprint = size.x > 0 && size.y > 0;
    float narrowest_m = has_footprint ? fminf(size.x, size.y) / 2 : 0;
    thing->radius_m = isnan(body->radius_m) ? narrowest_m : body->radius_m;
    if (!has_footprint) {
        thing->prop = compiler_symbol(compiler, compiler_type_name(compiler, thing->type));
    } else if (compiler_spend(compiler, BUDGET_OBSTACLES, 1, entry)) {
        float height_m = isnan(body->height_m) ? THING_HEIGHT_M : body->height_m;
        ARRAY_PUSH(&compiler->obstacles,
                   (Obstacle){name, make_footprint(compiler->arena, thing, size), height_m, id});
    }
}
