#include "net/client/cells.h"

Cells cells_over(Vec2 ground, float least_side_m, uint32_t most_count)
{
    Cells cells = {.side_m = least_side_m};
    while (true) {
        cells.columns = (uint32_t)ceilf(ground.x / cells.side_m);
        cells.rows = (uint32_t)ceilf(ground.y / cells.side_m);
        if (cells_count(cells) <= max_u32(most_count, 1)) {
            return cells;
        }
        cells.side_m *= 2;
    }
}

static uint32_t clamp_line(float line, uint32_t last)
{
    return (uint32_t)fmaxf(0, fminf(line, (float)last));
}

Area cells_covering(Cells cells, Box box)
{
    Area area = {
        .west = clamp_line(floorf(box.low.x / cells.side_m), cells.columns),
        .south = clamp_line(floorf(box.low.y / cells.side_m), cells.rows),
        .east = clamp_line(ceilf(box.high.x / cells.side_m), cells.columns),
        .north = clamp_line(ceilf(box.high.y / cells.side_m), cells.rows),
    };
    return area.west < area.east && area.south < area.north ? area : (Area){0};
}

Box cells_box(Cells cells, Area area)
{
    return (Box){vec2_scale((Vec2){(float)area.west, (float)area.south}, cells.side_m),
                 vec2_scale((Vec2){(float)area.east, (float)area.north}, cells.side_m)};
}

uint32_t cells_next(Cells cells, Area area, uint32_t cell)
{
    uint32_t column = cell % cells.columns;
    uint32_t row = cell / cells.columns;
    if (row < area.south || column >= area.east) {
        row = max_u32(row + 1, area.south);
        column = 0;
    }
    return row < area.north ? row * cells.columns + max_u32(column, area.west) : NONE;
}

bool cells_is_in(Cells cells, Area area, uint32_t cell)
{
    return cells_next(cells, area, cell) == cell;
}

bool cells_is_all(Cells cells, Area area)
{
    return area_is_same(area, (Area){0, 0, cells.columns, cells.rows});
}
