#include "town.h"

// The most that a crossing lies off the grid, as a part of the pitch.
#define CROOKEDNESS 0.2f

enum {
    THINGS_PER_BLOCK = 4,
    TREES_PER_PARK = 10,
    TREE_SIDES = 8,
};

typedef struct {
    Town *town;
    Vec2 crossings[4]; // anticlockwise from the south-west
    Random random;
} Block;

static float between(Block *block, float low, float high)
{
    return (float)random_between(&block->random, low, high);
}

static Random stream_at(TownPlan plan, uint32_t column, uint32_t row, const char *purpose)
{
    uint64_t place = plan.repeats ? 0 : (uint64_t)column << 48 | (uint64_t)row << 32;
    return random_stream(plan.seed ^ place, "town", purpose);
}

static Vec2 crossing(TownPlan plan, uint32_t column, uint32_t row)
{
    Random random = stream_at(plan, column, row, "crossing");
    float most = plan.repeats ? 0 : CROOKEDNESS;
    Vec2 shift = box_random_point((Box){{-most, -most}, {most, most}}, &random);
    return vec2_scale(vec2_add((Vec2){(float)column, (float)row}, shift), plan.pitch_m);
}

static Vec2 blend(Vec2 a, Vec2 b, float part)
{
    return vec2_along(a, vec2_sub(b, a), part);
}

// A block's own coordinates run from 0 to 1 between the middles of its streets.
static Vec2 on_ground(const Block *block, Vec2 point)
{
    const Vec2 *at = block->crossings;
    return blend(blend(at[0], at[1], point.x), blend(at[3], at[2], point.x), point.y);
}

static void add_obstacle(Town *town, const Vec2 *points, uint32_t count, float height_m)
{
    Ring *ring = ARENA_NEW(&town->arena, Ring, 1);
    *ring = (Ring){arena_copy(&town->arena, points, count, sizeof *points), count};
    ARRAY_PUSH(
        &town->obstacles,
        (Obstacle){.polygon = {ring, 1, ring_bounds(*ring)}, .height_m = height_m, .object = NONE});
}

static void add_building(Block *block, Vec2 *outline, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        outline[i] = on_ground(block, outline[i]);
    }
    add_obstacle(block->town, outline, count, 12);
    block->town->building_count++;
}

static void add_house(Block *block, float west, float south, float east, float north)
{
    Vec2 outline[] = {{west, south}, {east, south}, {east, north}, {west, north}};
    add_building(block, outline, COUNT_OF(outline));
}

static void add_tree(Block *block, Vec2 at)
{
    float radius_m = between(block, 0.2f, 0.6f);
    Vec2 outline[TREE_SIDES];
    for (int i = 0; i < TREE_SIDES; i++) {
        outline[i] = vec2_along(at, vec2_from_heading(360.0f * (float)i / TREE_SIDES), radius_m);
    }
    add_obstacle(block->town, outline, TREE_SIDES, 6);
}

static void add_furniture(Block *block, Vec2 at, Vec2 half)
{
    Vec2 turn = vec2_from_heading(between(block, 0, 180));
    Vec2 outline[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    for (size_t i = 0; i < COUNT_OF(outline); i++) {
        outline[i] = vec2_add(at, vec2_rotate(outline[i], turn));
    }
    add_obstacle(block->town, outline, COUNT_OF(outline), 1);
}

static void furnish_streets(Block *block)
{
    for (int i = 0; i < THINGS_PER_BLOCK; i++) {
        float along = between(block, 0, 1);
        float across = between(block, -0.06f, 0.06f);
        Vec2 at = on_ground(block, i % 2 ? (Vec2){along, across} : (Vec2){across, along});
        uint32_t kind = random_below(&block->random, 5);
        if (kind < 2) {
            add_tree(block, at);
        } else {
            add_furniture(block, at, kind < 4 ? (Vec2){0.9f, 0.25f} : (Vec2){1.25f, 0.75f});
        }
    }
}

static void build_on(Block *block)
{
    float west = between(block, 0.08f, 0.18f);
    float south = between(block, 0.08f, 0.18f);
    float east = between(block, 0.82f, 0.92f);
    float north = between(block, 0.82f, 0.92f);
    float middle = between(block, 0.4f, 0.6f);
    uint32_t kind = random_below(&block->random, 20);
    if (kind == 0) {
        for (int i = 0; i < TREES_PER_PARK; i++) {
            Vec2 at = box_random_point((Box){{west, south}, {east, north}}, &block->random);
            add_tree(block, on_ground(block, at));
        }
    } else if (kind < 5) {
        add_house(block, west, south, middle - 0.03f, north);
        add_house(block, middle + 0.03f, south, east, north);
    } else if (kind < 8) {
        Vec2 around_yard[] = {{west, south},   {east, south},   {east, north},  {0.65f, north},
                              {0.65f, middle}, {0.35f, middle}, {0.35f, north}, {west, north}};
        add_building(block, around_yard, COUNT_OF(around_yard));
    } else {
        // Some reach across a street, and close it.
        add_house(block, west, south, kind == 8 ? 1.25f : east, kind == 9 ? 1.25f : north);
    }
}

Town town_create(TownPlan plan)
{
    Town town = {0};
    uint32_t blocks = (uint32_t)(plan.side_m / plan.pitch_m);
    for (uint32_t row = 0; row < blocks; row++) {
        for (uint32_t column = 0; column < blocks; column++) {
            Block block = {&town,
                           {crossing(plan, column, row), crossing(plan, column + 1, row),
                            crossing(plan, column + 1, row + 1), crossing(plan, column, row + 1)},
                           stream_at(plan, column, row, "block")};
            build_on(&block);
            furnish_streets(&block);
        }
    }
    town.ground = (Ground){{plan.side_m, plan.side_m}, town.obstacles.items, town.obstacles.count};
    return town;
}

void town_free(Town *town)
{
    ARRAY_FREE(&town->obstacles);
    arena_free(&town->arena);
}
