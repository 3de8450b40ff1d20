// Turns a take into its tracks or its trace, a little at a time, since they can be gigabytes.
#pragma once

#include "format/take/roster.h"
#include "frame/frame.h"

#include <jansson.h>

typedef enum {
    PART_FILE, // the take itself, which needs no extracting
    PART_TRACKS,
    PART_TRACE,
    PART_COUNT,
} TakePart;

// Set the first group, and zero the rest.
typedef struct {
    TakePart part;
    json_t *hidden; // a list of names, which this takes over
    Bytes input;    // whole chunks; the caller gives the next ones whenever it is hungry

    bool has_begun;
    TakeRoster roster;
    bool *is_hidden; // by actor
    FrameDecoder decoder;
    Text reel;
    Bytes frames;   // what is left of the reel
    TickSpan ticks; // of those
} Extract;

// Appends the rows of a tick, the records of a chunk, or nothing. False, with the reason, if the
// take is damaged.
bool extract_step(Extract *extract, Text *out, Text *why);
bool extract_is_hungry(const Extract *extract);
void extract_free(Extract *extract);
