// One cell of a picture on its way to relays. It stands alone and is exact, so that a relay can
// begin anywhere, and make of it the very frames that the daemon would.
#pragma once

#include "net/bus/bus.h"
#include "net/stream/picture.h"

// What precedes each piece of a cell's actors.
typedef struct {
    uint64_t broadcast;
    uint64_t serial; // of the picture, which may show a moment for the second time
    Moment moment;
    uint32_t cell;
    uint32_t piece;
    bool is_last_piece;
} Postmark;

void postcard_subject(uint64_t broadcast, uint32_t cell, char subject[BUS_SUBJECT_BYTES]);
// `scratch` saves allocations from one cell to the next.
void postcard_send(Bus *bus, const Picture *picture, Postmark mark, Text *scratch);

// Leaves the piece in `postcard`.
Postmark postcard_read_mark(Unread *postcard);
// Takes all of a cell's pieces. False if they do not fit the picture's world and symbols.
bool postcard_paste(Picture *picture, uint32_t cell, Unread actors);
