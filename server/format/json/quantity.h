// Numbers with units, as authors write them: `2s`, `2 s`, `2000ms`, `1.5m`, `18:30`.
#pragma once

#include "base/ids.h"

typedef enum {
    UNIT_NONE,
    UNIT_SECONDS,
    UNIT_METRES,
    UNIT_CLOCK, // seconds since midnight
} Unit;

typedef struct {
    double number;
    Unit unit;
} Quantity;

// Returns the number of bytes that it takes up, or 0 if the text does not start with one.
size_t quantity_scan(const char *text, Quantity *quantity);
// Letters of any script, digits and `_`.
bool quantity_is_word_byte(char byte);
