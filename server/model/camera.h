// Cameras, and the shot list that cuts between them. Only clients use these: nothing that is
// simulated may read them.
#pragma once

#include "base/ids.h"

#include <stdbool.h>

typedef struct {
    double at[3];
    double looks_at[3];
    double lens_mm;
} Framing;

typedef struct {
    const char *title; // or NULL
    double sensor_mm;  // its width
    double aspect;
    // With any, `looks_at` is an offset from the middle of them, and so is `at` unless it pans.
    const ObjectId *follows;
    uint32_t follow_count;
    bool pans;
    bool moves;
    Framing from;
    Framing to; // if it moves
    double over_s;
} Camera;

typedef struct {
    const char *name;
    const char *title; // or NULL
    // Each of these four may be NONE.
    uint32_t camera;
    uint32_t arc;
    uint32_t beat;
    uint32_t step;
    double time_s; // after the start of its step, beat or arc, or else of the run
} Shot;
