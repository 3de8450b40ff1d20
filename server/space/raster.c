#include "space/raster.h"

#include <string.h>

static bool is_open_ground(const Walls *walls, RasterSquare square, Vec2 point)
{
    for (uint32_t i = 0; i < square.obstacle_count; i++) {
        if (polygon_contains(square.obstacles[i], point)) {
            return false;
        }
    }
    return box_contains((Box){{0, 0}, walls->ground->size}, point);
}

// Whether a point is inside an obstacle can change only at a wall, so it is asked once for each
// stretch between walls.
static void fill_row(const Walls *walls, RasterSquare square, float y, uint8_t *cells)
{
    bool is_new_stretch = true;
    bool is_free = false;
    for (uint32_t column = 0; column < square.side;) {
        Vec2 centre = {square.low.x + ((float)column + 0.5f) * RASTER_CELL_M, y};
        float spare_m = walls_clearance(walls, centre, NULL) - RASTER_CLEARANCE_M;
        if (spare_m < 0) {
            is_free = false;
        } else if (is_new_stretch) {
            is_free = is_open_ground(walls, square, centre);
        }
        is_new_stretch = spare_m < 0;
        uint32_t alike = 1 + (uint32_t)(fabsf(spare_m) / RASTER_CELL_M);
        alike = min_u32(alike, square.side - column);
        memset(cells + column, is_free, alike);
        column += alike;
    }
}

void raster_fill(const Walls *walls, RasterSquare square, uint8_t *cells)
{
    for (uint32_t row = 0; row < square.side; row++) {
        float y = square.low.y + ((float)row + 0.5f) * RASTER_CELL_M;
        fill_row(walls, square, y, cells + (size_t)row * square.side);
    }
}
