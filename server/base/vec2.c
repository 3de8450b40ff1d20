#include "base/vec2.h"

Vec2 vec2_from_heading(float degrees)
{
    // Within 45 degrees of an axis, a few Taylor terms are exact to a float's precision.
    double quarters = floor(degrees / 90.0 + 0.5);
    double angle = (degrees - quarters * 90.0) * RADIANS_PER_DEGREE;
    double square = angle * angle;
    float sine =
        (float)(angle *
                (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72)))));
    float cosine =
        (float)(1 - square / 2 * (1 - square / 12 * (1 - square / 30 * (1 - square / 56))));

    switch ((int)(quarters - 4 * floor(quarters / 4))) {
    case 0:
        return (Vec2){cosine, sine};
    case 1:
        return (Vec2){-sine, cosine};
    case 2:
        return (Vec2){-cosine, -sine};
    default:
        return (Vec2){sine, -cosine};
    }
}

// For a slope from 0 to 1. Halving the angle first makes the series converge fast.
static double slope_to_degrees(double slope)
{
    double half = slope / (1 + sqrt(1 + slope * slope));
    double series = 0;
    for (int odd = 15; odd > 0; odd -= 2) {
        series = 1.0 / odd - half * half * series;
    }
    return 2 * half * series / RADIANS_PER_DEGREE;
}

float vec2_heading(Vec2 direction)
{
    double x = fabsf(direction.x);
    double y = fabsf(direction.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    double degrees = y <= x ? slope_to_degrees(y / x) : 90 - slope_to_degrees(x / y);
    if (direction.x < 0) {
        degrees = 180 - degrees;
    }
    if (direction.y < 0) {
        degrees = 360 - degrees;
    }
    return (float)degrees < 360 ? (float)degrees : 0;
}
