#include "space/mesh/raster.h"

#include <string.h>

// Here the unit of length is the cell, and the centre of the first cell is at (0, 0).
#define CLEARANCE_CELLS (RASTER_CLEARANCE_M / RASTER_CELL_M)

typedef struct {
    float west;
    float east;
} Span;

// Whole coordinates: from `first` up to, but not including, `end`.
typedef struct {
    uint32_t first;
    uint32_t end;
} Range;

static Vec2 to_cells(RasterSquare square, Vec2 point)
{
    return vec2_sub(vec2_scale(vec2_sub(point, square.low), 1 / RASTER_CELL_M), (Vec2){0.5f, 0.5f});
}

static Range range_between(float low, float high, uint32_t side)
{
    return (Range){(uint32_t)clamp_float(low + 1, 0, (float)side),
                   (uint32_t)clamp_float(high + 1, 0, (float)side)};
}

static void span_include(Span *span, float middle, float half_width)
{
    span->west = min_float(span->west, middle - half_width);
    span->east = max_float(span->east, middle + half_width);
}

// Where the level `y` is too near a wall. That shape is bounded by a circle around each end and a
// line on either side, which `aside` leads to.
static Span span_near_wall(const Vec2 ends[2], Vec2 aside, float y)
{
    Span span = {INFINITY, -INFINITY};
    Vec2 wall = vec2_sub(ends[1], ends[0]);
    for (int i = 0; i < 2; i++) {
        float rise = y - ends[i].y;
        if (fabsf(rise) < CLEARANCE_CELLS) {
            span_include(&span, ends[i].x, sqrtf(CLEARANCE_CELLS * CLEARANCE_CELLS - rise * rise));
        }
        Vec2 start = vec2_along(ends[0], aside, i ? 1 : -1);
        if ((start.y > y) != (start.y + wall.y > y)) {
            span_include(&span, start.x + (y - start.y) / wall.y * wall.x, 0);
        }
    }
    return span;
}

static void block_wall(const Vec2 ends[2], uint32_t side, uint8_t *cells)
{
    Box box = ring_bounds((Ring){ends, 2});
    if (box.high.x < -CLEARANCE_CELLS || box.low.x > (float)side + CLEARANCE_CELLS) {
        return;
    }
    Vec2 along = vec2_toward(ends[0], ends[1], (Vec2){0, 0});
    Vec2 aside = vec2_scale((Vec2){-along.y, along.x}, CLEARANCE_CELLS);
    Range rows = range_between(box.low.y - CLEARANCE_CELLS, box.high.y + CLEARANCE_CELLS, side);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        Span span = span_near_wall(ends, aside, (float)row);
        Range columns = range_between(span.west, span.east, side);
        if (columns.first < columns.end) {
            memset(cells + row * side + columns.first, 0, columns.end - columns.first);
        }
    }
}

static void block_ring(RasterSquare square, Ring ring, uint8_t *cells)
{
    for (uint32_t i = 0; i < ring.count; i++) {
        const Vec2 ends[] = {to_cells(square, ring.points[i]),
                             to_cells(square, ring.points[(i + 1) % ring.count])};
        block_wall(ends, square.side, cells);
    }
}

static bool is_open_ground(const Ground *ground, RasterSquare square, uint32_t column, uint32_t row)
{
    Vec2 centre = {(float)column + 0.5f, (float)row + 0.5f};
    Vec2 point = vec2_along(square.low, centre, RASTER_CELL_M);
    for (uint32_t i = 0; i < square.obstacles.count; i++) {
        if (polygon_contains(&ground->obstacles[square.obstacles.items[i]].polygon, point)) {
            return false;
        }
    }
    return box_contains(ground_box(ground), point);
}

// The first column from `column` on that holds `value`, or `side`.
static uint32_t find_cell(const uint8_t *line, uint32_t column, uint32_t side, uint8_t value)
{
    const uint8_t *found = memchr(line + column, value, side - column);
    return found ? (uint32_t)(found - line) : side;
}

// Inside and outside change only at walls, so one cell speaks for a whole stretch between them.
static void block_insides(const Ground *ground, RasterSquare square, uint32_t row, uint8_t *cells)
{
    uint8_t *line = cells + row * square.side;
    uint32_t first = find_cell(line, 0, square.side, 1);
    while (first < square.side) {
        uint32_t end = find_cell(line, first, square.side, 0);
        bool is_free_below = row > 0 && cells[(row - 1) * square.side + first];
        if (!is_free_below && !is_open_ground(ground, square, first, row)) {
            memset(line + first, 0, end - first);
        }
        first = find_cell(line, end, square.side, 1);
    }
}

void raster_fill(const Ground *ground, RasterSquare square, uint8_t *cells)
{
    memset(cells, 1, square.side * square.side);
    const Vec2 border[] = {{0, 0}, {ground->size.x, 0}, ground->size, {0, ground->size.y}};
    block_ring(square, (Ring){border, COUNT_OF(border)}, cells);
    for (uint32_t i = 0; i < square.obstacles.count; i++) {
        const Polygon *polygon = &ground->obstacles[square.obstacles.items[i]].polygon;
        for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
            block_ring(square, polygon->rings[ring], cells);
        }
    }
    for (uint32_t row = 0; row < square.side; row++) {
        block_insides(ground, square, row, cells);
    }
}
