// The cells of one world that a relay has subscribed to, and the postcards that have come of each.
#pragma once

#include "net/bus/line.h"
#include "net/stream/postcard.h"

typedef struct {
    uint32_t subscription; // or 0
    // Of the postcard that is coming, or has come.
    uint64_t serial;
    uint32_t piece_count;
    bool is_whole;
    Text actors;
    bool is_in_picture;
} LookoutCell;

// Set the first three, and zero the rest.
typedef struct {
    Line *line;
    uint64_t broadcast;
    const char *world;
    Cells cells;
    LookoutCell *by_cell;
    uint32_t every_beats; // that it has asked for
    uint32_t watched_count;
    uint32_t missing_count; // of those, from the picture
    bool must_ask_again;
} Lookout;

// For a new picture. If its cells are others, the lookout starts over and wants nothing.
void lookout_refit(Lookout *lookout, Cells cells);
void lookout_free(Lookout *lookout);

// Subscribes to just these cells, and tells the owner if that or the pace is new.
void lookout_want(Lookout *lookout, const bool *is_watched, uint32_t every_beats);
void lookout_take(Lookout *lookout, Postmark mark, Unread piece);
// Fills the picture with the postcards of that serial. False if one is unfit.
bool lookout_paint(Lookout *lookout, uint64_t serial, Picture *picture);
// Whether the picture has all of the area, which must be among what is wanted.
bool lookout_covers(const Lookout *lookout, Area area);
