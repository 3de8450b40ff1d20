#include "format/report/decimal.h"

#include <math.h>

// Times 10^DECIMAL_MOST_PLACES, anything smaller fits 64 bits.
#define LARGEST_FAST 1e12

static const double powers_of_ten[DECIMAL_MOST_PLACES + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

void decimal_append(Text *text, double value, int places)
{
    assert(places >= 0 && places <= DECIMAL_MOST_PLACES);
    if (!(fabs(value) < LARGEST_FAST)) {
        text_printf(text, "%.17g", value);
        return;
    }
    uint64_t scaled = (uint64_t)llround(fabs(value) * powers_of_ten[places]);
    bool is_negative = value < 0 && scaled > 0;
    while (places > 0 && scaled % 10 == 0) {
        scaled /= 10;
        places--;
    }

    char digits[32];
    size_t start = sizeof digits;
    for (int place = -places; place <= 0 || scaled > 0; place++) {
        digits[--start] = (char)('0' + scaled % 10);
        scaled /= 10;
        if (place == -1) {
            digits[--start] = '.';
        }
    }
    if (is_negative) {
        digits[--start] = '-';
    }
    text_append(text, digits + start, sizeof digits - start);
}

double decimal_heading(float degrees)
{
    return degrees < 360 - 0.5 / powers_of_ten[DECIMAL_DEGREE_PLACES] ? degrees : 0;
}
