#include "stage.h"

#include "base/memory.h"

#include <string.h>

#define MOST_TURN_DEGREES 19.0f

Stage *stage_create(float width_m, float depth_m)
{
    Stage *stage = MEMORY_NEW(Stage, 1);
    stage->ground = (Ground){.size = {width_m, depth_m}, .obstacles = stage->obstacles};
    return stage;
}

void stage_free(Stage *stage)
{
    ledger_free(&stage->ledger);
    walkers_free(stage->walkers);
    navigator_free(stage->navigator);
    terrain_free(stage->terrain);
    arena_free(&stage->arena);
    free(stage);
}

Obstacle *stage_add_rings(Stage *stage, const Ring *rings, uint32_t count)
{
    cr_assert_lt(stage->ground.obstacle_count, MOST_OBSTACLES);
    Ring *kept = arena_copy(&stage->arena, rings, count, sizeof *rings);
    for (uint32_t i = 0; i < count; i++) {
        kept[i].points = arena_copy(&stage->arena, rings[i].points, rings[i].count, sizeof(Vec2));
    }
    Obstacle *obstacle = &stage->obstacles[stage->ground.obstacle_count++];
    *obstacle = (Obstacle){
        .polygon = {kept, count, ring_bounds(kept[0])},
        .height_m = 3,
        .object = NONE,
    };
    return obstacle;
}

Obstacle *stage_add_polygon(Stage *stage, const Vec2 *points, uint32_t count)
{
    return stage_add_rings(stage, &(Ring){points, count}, 1);
}

Obstacle *stage_add_box(Stage *stage, float west, float south, float east, float north)
{
    const Vec2 points[] = {{west, south}, {east, south}, {east, north}, {west, north}};
    return stage_add_polygon(stage, points, COUNT_OF(points));
}

void stage_add_courtyard(Stage *stage, Box box, float thickness_m)
{
    Vec2 points[2][4];
    for (int i = 0; i < 2; i++) {
        points[i][0] = box.low;
        points[i][1] = (Vec2){box.high.x, box.low.y};
        points[i][2] = box.high;
        points[i][3] = (Vec2){box.low.x, box.high.y};
        Vec2 inward = {thickness_m, thickness_m};
        box = (Box){vec2_add(box.low, inward), vec2_sub(box.high, inward)};
    }
    stage_add_rings(stage, (Ring[]){{points[0], 4}, {points[1], 4}}, 2);
}

void stage_build(Stage *stage, uint32_t count)
{
    cr_assert_leq(count, MOST_WALKERS);
    const char *why = "";
    stage->terrain = terrain_build(&stage->ground, NULL, &why);
    cr_assert_not_null(stage->terrain, "%s", why);
    stage->navigator = navigator_create(stage->terrain);
    stage->walkers = walkers_create(stage->terrain, count, &stage->ledger);
    stage->count = count;
}

void stage_place_sized(Stage *stage, uint32_t walker, Vec2 at, float radius_m)
{
    stage->radius_m[walker] = radius_m;
    walkers_place(stage->walkers, walker, at, EAST, radius_m);
    walkers_refresh(stage->walkers);
}

void stage_place(Stage *stage, uint32_t walker, Vec2 at)
{
    stage_place_sized(stage, walker, at, BODY_RADIUS_M);
}

void stage_place_block(Stage *stage, uint32_t first, uint32_t count, uint32_t columns, Vec2 corner)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        Vec2 place = {(float)row, (float)(i % columns)};
        stage_place(stage, first + i, vec2_along(corner, place, 0.7f));
    }
}

Goal plain_goal(Vec2 point)
{
    return (Goal){.point = point, .speed_mps = WALKING_MPS, .within_m = 0.3f};
}

void stage_send_to(Stage *stage, uint32_t walker, Goal goal)
{
    cr_assert(walkers_go(stage->walkers, walker, &goal), "walker %u finds no way", walker);
    stage->records[walker].is_on_way = true;
}

void stage_send(Stage *stage, uint32_t walker, Vec2 point)
{
    stage_send_to(stage, walker, plain_goal(point));
}

// Criterion's assertions are slow even when they hold, so those of each tick are guarded.
static void check_step(Stage *stage, uint32_t walker, Vec2 old_position, Vec2 old_facing)
{
    const Walls *walls = terrain_walls(stage->terrain);
    Vec2 position = stage_at(stage, walker);
    float turn = vec2_heading(
        vec2_rotate(walkers_facing(stage->walkers, walker), (Vec2){old_facing.x, -old_facing.y}));
    turn = min_float(turn, 360 - turn);
    bool is_sound = isfinite(position.x + position.y) && turn < MOST_TURN_DEGREES &&
                    walls_clearance(walls, position, NULL) > stage->radius_m[walker] - 0.01f &&
                    walls_let_pass(walls, old_position, position, 0.01f);
    if (!is_sound) {
        cr_assert_fail("walker %u went from (%g, %g) to (%g, %g) and turned %g degrees", walker,
                       old_position.x, old_position.y, position.x, position.y, turn);
    }
    stage->records[walker].walked_m += vec2_distance(old_position, position);
    stage->records[walker].turned_degrees += turn;
}

void stage_tick(Stage *stage)
{
    Vec2 positions[MOST_WALKERS];
    Vec2 facings[MOST_WALKERS];
    uint32_t count = stage->count;
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = stage_at(stage, i);
        facings[i] = walkers_facing(stage->walkers, i);
    }
    WalkReports reports = walkers_step(stage->walkers);
    for (uint32_t i = 0; i < reports.count; i++) {
        WalkReport report = reports.items[i];
        cr_assert(i == 0 || reports.items[i - 1].walker < report.walker);
        Record *record = &stage->records[report.walker];
        record->is_on_way = false;
        record->arrivals += report.news == WALK_ARRIVED;
        record->stuck += report.news == WALK_STUCK;
        record->turns += report.news == WALK_TURNED;
    }
    for (uint32_t i = 0; i < count; i++) {
        check_step(stage, i, positions[i], facings[i]);
    }
    stage->deepest_overlap_m = max_float(stage->deepest_overlap_m, stage_overlap(stage));
}

void stage_wait(Stage *stage, float seconds)
{
    for (uint32_t tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        stage_tick(stage);
    }
}

static uint32_t first_on_way(const Stage *stage)
{
    for (uint32_t i = 0; i < stage->count; i++) {
        if (stage->records[i].is_on_way) {
            return i;
        }
    }
    return NONE;
}

float stage_finish(Stage *stage, float most_s)
{
    uint32_t ticks = 0;
    for (; ticks < ticks_from_seconds(most_s) && first_on_way(stage) != NONE; ticks++) {
        stage_tick(stage);
    }
    for (uint32_t i = 0; i < stage->count; i++) {
        const Record *record = &stage->records[i];
        cr_assert(!record->is_on_way && !record->stuck, "walker %u is %s at (%g, %g)", i,
                  record->stuck ? "stuck" : "late", stage_at(stage, i).x, stage_at(stage, i).y);
    }
    return (float)ticks_to_seconds(ticks);
}

Vec2 stage_at(const Stage *stage, uint32_t walker)
{
    return walkers_position(stage->walkers, walker);
}

float stage_distance(const Stage *stage, uint32_t walker, Vec2 point)
{
    return vec2_distance(stage_at(stage, walker), point);
}

float stage_overlap(const Stage *stage)
{
    Vec2 positions[MOST_WALKERS];
    float deepest_m = 0;
    for (uint32_t a = 0; a < stage->count; a++) {
        positions[a] = stage_at(stage, a);
        for (uint32_t b = 0; b < a; b++) {
            float reach_m = stage->radius_m[a] + stage->radius_m[b];
            if (fabsf(positions[a].x - positions[b].x) < reach_m) {
                deepest_m =
                    max_float(deepest_m, reach_m - vec2_distance(positions[a], positions[b]));
            }
        }
    }
    return deepest_m;
}

void stage_expect_still(Stage *stage)
{
    Record before[MOST_WALKERS];
    memcpy(before, stage->records, sizeof before);
    stage_wait(stage, 1);
    for (uint32_t i = 0; i < stage->count; i++) {
        cr_expect_eq(stage->records[i].walked_m, before[i].walked_m, "walker %u moves", i);
        cr_expect_float_eq(stage->records[i].turned_degrees, before[i].turned_degrees, 0.01);
    }
}
