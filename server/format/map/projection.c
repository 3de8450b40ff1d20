#include "format/map/projection.h"

#include <math.h>

// Of WGS 84.
#define EQUATOR_RADIUS_M 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3
#define MOST_METRES 1e8

typedef struct {
    double x;
    double y;
    double z;
} EarthPoint;

Coordinates projection_guess(const json_t *root)
{
    const json_t *properties = json_object_get(json_object_get(root, "crs"), "properties");
    const char *name = json_string_value(json_object_get(properties, "name"));
    if (!name || strstr(name, "CRS84")) {
        return COORDINATES_DEGREES;
    }
    long code = strtol(strrchr(name, ':') ? strrchr(name, ':') + 1 : name, NULL, 10);
    if (code == 3857 || code == 900913) {
        return COORDINATES_WEB_MERCATOR;
    }
    // EPSG's codes in this range are, with few exceptions, those of longitude and latitude.
    return code >= 4000 && code < 5000 ? COORDINATES_DEGREES : COORDINATES_METRES;
}

static Point to_degrees(Coordinates coordinates, Point position)
{
    if (coordinates != COORDINATES_WEB_MERCATOR) {
        return position;
    }
    return (Point){position.x / EQUATOR_RADIUS_M / RADIANS_PER_DEGREE,
                   atan(sinh(position.y / EQUATOR_RADIUS_M)) / RADIANS_PER_DEGREE};
}

Projection projection_at(Coordinates coordinates, Point origin)
{
    return (Projection){coordinates, to_degrees(coordinates, origin)};
}

// From the earth's centre, with x through the meridian that `longitude` counts from.
static EarthPoint on_earth(double longitude, double latitude)
{
    double sine = sin(latitude);
    double radius_m = EQUATOR_RADIUS_M / sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
    return (EarthPoint){radius_m * cos(latitude) * cos(longitude),
                        radius_m * cos(latitude) * sin(longitude),
                        radius_m * (1 - ECCENTRICITY_SQUARED) * sine};
}

bool projection_apply(const Projection *projection, Point position, Point *metres)
{
    Point origin = projection->origin;
    if (projection->coordinates == COORDINATES_METRES) {
        *metres = (Point){position.x - origin.x, position.y - origin.y};
        return fabs(position.x) < MOST_METRES && fabs(position.y) < MOST_METRES;
    }
    Point degrees = to_degrees(projection->coordinates, position);
    double latitude = origin.y * RADIANS_PER_DEGREE;
    EarthPoint from = on_earth(0, latitude);
    EarthPoint to =
        on_earth((degrees.x - origin.x) * RADIANS_PER_DEGREE, degrees.y * RADIANS_PER_DEGREE);
    *metres = (Point){to.y, (to.z - from.z) * cos(latitude) - (to.x - from.x) * sin(latitude)};
    return fabs(degrees.x) <= 360 && fabs(degrees.y) <= 90;
}
