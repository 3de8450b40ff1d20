#include "base/polygon.h"

#include <criterion/criterion.h>

Test(vec2, headings_agree_with_libm_and_come_back)
{
    double worst_error = 0;
    double worst_return = 0;
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        float degrees = (float)tenths / 10;
        double radians = degrees * acos(-1) / 180;
        Vec2 direction = vec2_from_heading(degrees);
        worst_error =
            fmax(worst_error, hypot(direction.x - cos(radians), direction.y - sin(radians)));
        worst_return = fmax(worst_return, fabs(remainder(vec2_heading(direction) - degrees, 360)));
    }
    cr_expect_lt(worst_error, 2e-7);
    cr_expect_lt(worst_return, 1e-4);
}

Test(vec2, a_heading_is_never_360)
{
    cr_expect_eq(vec2_heading((Vec2){1, -1e-12f}), 0);
    cr_expect_eq(vec2_heading((Vec2){0, 0}), 0);
}

Test(polygon, a_frame_has_its_middle_and_its_random_points_off_its_hole)
{
    static const Vec2 outline[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    static const Vec2 hole[] = {{1, 1}, {1, 9}, {7, 9}, {7, 1}};
    const Ring rings[] = {{outline, 4}, {hole, 4}};
    const Polygon frame = {rings, 2, ring_bounds(rings[0])};
    cr_expect_not(polygon_contains(&frame, (Vec2){5, 5}));
    cr_expect_eq(vec2_distance(polygon_middle(&frame), (Vec2){8.5f, 5}), 0);

    Random random = {1};
    int inside_count = 0;
    int east_count = 0;
    for (int i = 0; i < 5200; i++) {
        Vec2 point = polygon_random_point(&frame, &random);
        inside_count += polygon_contains(&frame, point);
        east_count += point.x > 7;
    }
    cr_expect_eq(inside_count, 5200);
    // The strip east of the hole is 30 of its 52 square metres.
    cr_expect_float_eq(east_count, 3000, 150);
}
