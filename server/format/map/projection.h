// From a GeoJSON file's coordinates to metres east and north.
#pragma once

#include "format/map/site.h"

typedef enum {
    COORDINATES_DEGREES,
    COORDINATES_WEB_MERCATOR,
    COORDINATES_METRES,
} Coordinates;

typedef struct {
    Coordinates coordinates;
    Point origin; // in degrees, unless the file is in metres
} Projection;

// By the `crs` that older files, and those of QGIS, have.
Coordinates projection_guess(const json_t *root);
// A plane that touches the earth at `origin`, which is in the file's own coordinates.
Projection projection_at(Coordinates coordinates, Point origin);
// False if it is no place on earth.
bool projection_apply(const Projection *projection, Point position, Point *metres);
