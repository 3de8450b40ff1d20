// Short decimal numbers, several times faster than printf.
#pragma once

#include "base/text.h"

enum {
    DECIMAL_MOST_PLACES = 6,
    DECIMAL_SECOND_PLACES = 2, // a tick is 0.05 s
    DECIMAL_METRE_PLACES = 4,
    DECIMAL_DEGREE_PLACES = 2,
};

// Rounds to `places` and drops trailing zeros: 0.15, 2, -3.5.
void decimal_append(Text *text, double value, int places);
// The heading as it will be printed, so that rounding never gives 360.
double decimal_heading(float degrees);
