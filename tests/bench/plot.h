// Draws measured points over a band of wanted values, as an SVG file.
#pragma once

#include "base/ids.h"
#include "base/vec2.h"

// An axis starts at 0.
typedef struct {
    const char *title;
    float step;
    uint32_t steps;
} Axis;

typedef struct {
    const char *name;
    const Vec2 *points;
    uint32_t count;
} Series;

typedef struct {
    Axis x;
    Axis y;
    Series wanted; // the middle of the band
    float tolerance;
    Series measured[2];
} Plot;

// Says why on stderr, and returns false, if the file cannot be written.
bool plot_write(const Plot *plot, const char *directory, const char *name);
