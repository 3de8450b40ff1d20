// How a client wants to be shown its world.
#pragma once

#include "format/json/item.h"
#include "format/report/writer.h"
#include "net/client/cells.h"

typedef enum {
    STREAM_JSON,
    STREAM_PACKED,
    STREAM_NONE,
} Stream;

enum {
    WATCH_RATE_COUNT = 5
};

// Frames a second, fastest first. There are few, so that clients share their encoding.
extern const uint32_t watch_rates_hz[WATCH_RATE_COUNT];

typedef struct {
    Stream stream;
    uint32_t rate; // an index into watch_rates_hz
    Area area;
} Watch;

// What a request asks to change.
typedef struct {
    bool has_box;
    Box box;
    double rate_hz; // or 0
} WatchChange;

// Reads the request's `area` and `rate`.
WatchChange watch_read(const Item *request);
// Every frame; of all of a small world, or of the middle of a large one.
Watch watch_default(Stream stream, const Model *model, Cells cells);
void watch_change(Watch *watch, const WatchChange *change, Cells cells);
// To the same ground in other cells. All of it stays all.
void watch_move(Watch *watch, Cells from, Cells to);
// Adds `area` and `rate` to an open object.
void watch_write(const Watch *watch, Cells cells, Writer *out);
