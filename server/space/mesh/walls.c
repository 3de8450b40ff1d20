#include "space/mesh/walls.h"

#include "base/memory.h"

#include <string.h>

// Every point of a line is within a metre of a sample, and the sample's cell lists the walls for
// half a metre beyond that.
#define SAMPLE_STEP_M 2.0f
#define WIDEST_DISC_M (WALLS_REACH_M - SAMPLE_STEP_M / 2)
// A little wider than a body, so that nobody is sent through a gap that only just fits.
#define WAY_RADIUS_M (BODY_RADIUS_M + 0.03f)
#define WAY_END_SLACK_M 0.1f
#define SHORTEST_WALL_M 1e-4f
// Floats are half a millimetre apart at the far side of the largest ground.
#define ROUNDING_M 1e-3f

enum {
    PUSH_OUT_STEPS = 16
};

typedef ARRAY(Wall) WallArray;

static void add_ring(WallArray *all, Ring ring, uint32_t obstacle)
{
    for (uint32_t i = 0; i < ring.count; i++) {
        Vec2 start = ring.points[i];
        Vec2 end = ring.points[(i + 1) % ring.count];
        float length_m = vec2_distance(start, end);
        if (length_m > SHORTEST_WALL_M) {
            Vec2 along = {(end.x - start.x) / length_m, (end.y - start.y) / length_m};
            ARRAY_PUSH(all, (Wall){start, along, length_m, obstacle});
        }
    }
}

// The x of the wall where it comes nearest to the level `y`; `level_m` along it if it is level.
static float x_at_level(const Wall *wall, float y, float level_m)
{
    float along_m = wall->along.y != 0 ? (y - wall->start.y) / wall->along.y : level_m;
    return wall->start.x + wall->along.x * clamp_float(along_m, 0, wall->length_m);
}

static void list_wall(const Walls *walls, uint32_t index, Listings *listings)
{
    const Wall *wall = &walls->all[index];
    float end_y = wall->start.y + wall->along.y * wall->length_m;
    uint32_t first_row = walls_cell(min_float(wall->start.y, end_y) - WALLS_REACH_M, walls->rows);
    uint32_t last_row = walls_cell(max_float(wall->start.y, end_y) + WALLS_REACH_M, walls->rows);
    for (uint32_t row = first_row; row <= last_row; row++) {
        float south = (float)row * WALLS_CELL_M;
        float a = x_at_level(wall, south - WALLS_REACH_M, 0);
        float b = x_at_level(wall, south + WALLS_CELL_M + WALLS_REACH_M, wall->length_m);
        uint32_t first = walls_cell(min_float(a, b) - WALLS_REACH_M, walls->columns);
        uint32_t last = walls_cell(max_float(a, b) + WALLS_REACH_M, walls->columns);
        for (uint32_t column = first; column <= last; column++) {
            ARRAY_PUSH(listings, (Listing){row * walls->columns + column, index});
        }
    }
}

static bool is_listed_at(const Walls *walls, uint32_t start, Bucket bucket)
{
    const uint32_t *list = &walls->lists.items[start];
    return list[0] == bucket.count &&
           memcmp(list + 1, bucket.items, bucket.count * sizeof *list) == 0;
}

// Shares the empty list, or that of the cell to the west or south, if one of them will do.
static uint32_t find_list(Walls *walls, uint32_t cell, Bucket bucket)
{
    const uint32_t starts[] = {0, walls->cells[cell - min_u32(cell, 1)],
                               walls->cells[cell - min_u32(cell, walls->columns)]};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (is_listed_at(walls, starts[i], bucket)) {
            return starts[i];
        }
    }
    uint32_t start = walls->lists.count;
    ARRAY_PUSH(&walls->lists, bucket.count);
    for (uint32_t i = 0; i < bucket.count; i++) {
        ARRAY_PUSH(&walls->lists, bucket.items[i]);
    }
    return start;
}

static void fill_cells(Walls *walls, const Buckets *buckets)
{
    uint32_t count = walls->columns * walls->rows;
    walls->cells = MEMORY_NEW(uint32_t, count);
    ARRAY_PUSH(&walls->lists, 0);
    for (uint32_t cell = 0; cell < count; cell++) {
        walls->cells[cell] = find_list(walls, cell, buckets_get(buckets, cell));
    }
}

Walls walls_build(const Ground *ground)
{
    WallArray all = {0};
    Vec2 size = ground->size;
    const Vec2 border[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    add_ring(&all, (Ring){border, COUNT_OF(border)}, NONE);
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        const Polygon *polygon = &ground->obstacles[i].polygon;
        for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
            add_ring(&all, polygon->rings[ring], i);
        }
    }
    Walls walls = {
        .ground = ground,
        .all = all.items,
        .columns = (uint32_t)(size.x / WALLS_CELL_M) + 1,
        .rows = (uint32_t)(size.y / WALLS_CELL_M) + 1,
    };
    Listings listings = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        list_wall(&walls, i, &listings);
    }
    Buckets buckets = buckets_pack(&listings, walls.columns * walls.rows);
    fill_cells(&walls, &buckets);
    buckets_free(&buckets);
    return walls;
}

void walls_free(Walls *walls)
{
    free(walls->all);
    free(walls->cells);
    ARRAY_FREE(&walls->lists);
}

float walls_clearance(const Walls *walls, Vec2 point, Vec2 *away)
{
    Vec2 nearest = {WALLS_REACH_M, 0};
    WallList near = walls_near(walls, point);
    for (uint32_t i = 0; i < near.count; i++) {
        Vec2 offset = wall_offset(&walls->all[near.items[i]], point);
        if (vec2_dot(offset, offset) < vec2_dot(nearest, nearest)) {
            nearest = offset;
        }
    }
    if (away) {
        *away = vec2_toward((Vec2){0, 0}, nearest, (Vec2){0, 0});
    }
    return vec2_length(nearest);
}

Vec2 walls_push_out(const Walls *walls, Vec2 point, float radius_m)
{
    for (int step = 0; step < PUSH_OUT_STEPS; step++) {
        Vec2 away;
        float clearance_m = walls_clearance(walls, point, &away);
        if (clearance_m >= radius_m - ROUNDING_M) {
            break;
        }
        // A step shorter than the clearance cannot cross a wall.
        point = vec2_along(point, away, min_float(radius_m - clearance_m, 0.9f * clearance_m));
    }
    return point;
}

// How far a disc slides before it meets the side or the start of a wall. Rings are closed, so the
// wall's end is the start of another.
static inline float run_to_wall(const Wall *wall, Vec2 from, Vec2 direction, float radius_m)
{
    float run_m = INFINITY;
    Vec2 to_start = vec2_sub(wall->start, from);
    float aside_m = vec2_cross(direction, to_start);
    float closing = vec2_cross(wall->along, direction);
    float end_aside_m = aside_m - closing * wall->length_m;
    if (min_float(aside_m, end_aside_m) > radius_m || max_float(aside_m, end_aside_m) < -radius_m) {
        return INFINITY;
    }
    float ahead_m = vec2_dot(direction, to_start);
    if (fabsf(aside_m) < radius_m && ahead_m > 0) {
        run_m = max_float(ahead_m - sqrtf(radius_m * radius_m - aside_m * aside_m), 0);
    }
    float gap_m = vec2_cross(wall->along, to_start);
    if (gap_m * closing > 0) {
        float side_run_m = max_float(fabsf(gap_m) - radius_m, 0) / fabsf(closing);
        float along_m =
            vec2_dot(vec2_sub(vec2_scale(direction, side_run_m), to_start), wall->along);
        if (along_m >= 0 && along_m <= wall->length_m) {
            run_m = min_float(run_m, side_run_m);
        }
    }
    return run_m;
}

// The walls around the nth two metres of a line.
static WallList walls_on_line(const Walls *walls, Vec2 from, Vec2 direction, uint32_t nth)
{
    return walls_near(walls, vec2_along(from, direction, ((float)nth + 0.5f) * SAMPLE_STEP_M));
}

// No line on the ground is longer than this, whatever length is asked for.
static float within_ground(const Walls *walls, float length_m)
{
    return min_float(length_m, walls->ground->size.x + walls->ground->size.y);
}

float walls_run(const Walls *walls, Vec2 from, Vec2 direction, float most_m, float radius_m)
{
    assert(radius_m <= WIDEST_DISC_M);
    float run_m = within_ground(walls, most_m);
    const uint32_t *tested = NULL;
    for (uint32_t nth = 0; (float)nth * SAMPLE_STEP_M < run_m; nth++) {
        WallList near = walls_on_line(walls, from, direction, nth);
        if (near.items == tested) {
            continue;
        }
        tested = near.items;
        for (uint32_t i = 0; i < near.count; i++) {
            const Wall *wall = &walls->all[near.items[i]];
            run_m = min_float(run_m, run_to_wall(wall, from, direction, radius_m));
        }
    }
    return run_m;
}

static float shortfall_m(const Walls *walls, Vec2 from, Vec2 to, float radius_m)
{
    float length_m = vec2_distance(from, to);
    Vec2 direction = vec2_toward(from, to, (Vec2){0, 0});
    return length_m - walls_run(walls, from, direction, length_m, radius_m);
}

bool walls_let_pass(const Walls *walls, Vec2 from, Vec2 to, float radius_m)
{
    return shortfall_m(walls, from, to, radius_m) <= 0;
}

bool walls_leave_way(const Walls *walls, Vec2 from, Vec2 to)
{
    return shortfall_m(walls, from, to, WAY_RADIUS_M) <= WAY_END_SLACK_M;
}

bool walls_let_see(const Walls *walls, Vec2 from, Vec2 to, float eye_m)
{
    float length_m = within_ground(walls, vec2_distance(from, to));
    Vec2 direction = vec2_toward(from, to, (Vec2){0, 0});
    for (uint32_t nth = 0; (float)nth * SAMPLE_STEP_M < length_m; nth++) {
        WallList near = walls_on_line(walls, from, direction, nth);
        for (uint32_t i = 0; i < near.count; i++) {
            const Wall *wall = &walls->all[near.items[i]];
            if (wall->obstacle == NONE) {
                continue;
            }
            const Obstacle *obstacle = &walls->ground->obstacles[wall->obstacle];
            if (obstacle->height_m > eye_m &&
                run_to_wall(wall, from, direction, ROUNDING_M) < length_m - 2 * ROUNDING_M &&
                !polygon_contains(&obstacle->polygon, to) &&
                !polygon_contains(&obstacle->polygon, from)) {
                return false;
            }
        }
    }
    return true;
}
