// The ground cut into squares, which are numbered from the south-west corner, row by row.
#pragma once

#include "model/model.h"

typedef struct {
    float side_m; // a power of two
    uint32_t columns;
    uint32_t rows;
} Cells;

// Columns and rows; `east` and `north` are the first outside. All zeroes is no area.
typedef struct {
    uint32_t west;
    uint32_t south;
    uint32_t east;
    uint32_t north;
} Area;

// The finest that are no finer than `least_side_m` and no more than `most_count`, or else one.
Cells cells_over(Vec2 ground, float least_side_m, uint32_t most_count);
// The cells that a box touches.
Area cells_covering(Cells cells, Box box);
Box cells_box(Cells cells, Area area);
// The first of an area's cells from number `cell` on, or NONE.
uint32_t cells_next(Cells cells, Area area, uint32_t cell);
bool cells_is_in(Cells cells, Area area, uint32_t cell);
bool cells_is_all(Cells cells, Area area);

static inline uint32_t cells_count(Cells cells)
{
    return cells.columns * cells.rows;
}

// A point off the ground counts as in the nearest cell.
static inline uint32_t cells_at(Cells cells, Vec2 point)
{
    uint32_t column = point.x > 0 ? (uint32_t)(point.x / cells.side_m) : 0;
    uint32_t row = point.y > 0 ? (uint32_t)(point.y / cells.side_m) : 0;
    return min_u32(row, cells.rows - 1) * cells.columns + min_u32(column, cells.columns - 1);
}

static inline bool cells_are_same(Cells a, Cells b)
{
    return a.side_m == b.side_m && a.columns == b.columns && a.rows == b.rows;
}

static inline Area area_overlap(Area a, Area b)
{
    Area both = {max_u32(a.west, b.west), max_u32(a.south, b.south), min_u32(a.east, b.east),
                 min_u32(a.north, b.north)};
    return both.west < both.east && both.south < both.north ? both : (Area){0};
}

static inline bool area_is_same(Area a, Area b)
{
    return a.west == b.west && a.south == b.south && a.east == b.east && a.north == b.north;
}
