// A world as its relays are told of it, on the world's thread. Each relay is sent everything once,
// however many of its clients have joined, and keeps an audience of its own for them. Cells go to
// subjects that all relays share, so a cell too is sent once.
#pragma once

#include "net/audience/viewer.h"
#include "net/bus/line.h"

// Why a guest's seat has changed.
typedef enum {
    SEATING_JOINED,
    SEATING_REWATCHED,
    SEATING_WENT_AWAY,
    SEATING_CAME_BACK,
    SEATING_LEFT,
    SEATING_COUNT,
} Seating;

// One relay's guests, and what that relay has been told.
typedef struct {
    Line *line;
    uint32_t guest_count;
    uint32_t tracing_counts[TRACING_NONE + 1];
    uint64_t editions[BULLETIN_COUNT];
    uint32_t every_beats; // or 0 for no frames
    IdArray cells;
    uint32_t symbol_epoch;
    uint32_t symbol_count;
    uint64_t density_edition;
} Gallery;

// All zeroes has no relays.
typedef struct {
    uint64_t number;
    ARRAY(Gallery) galleries;
    // What they want between them.
    uint32_t every_beats;
    IdArray cells;
    bool has_new_wants;
    // The last picture.
    uint64_t serial;
    uint64_t beat;
    Moment moment;
    bool is_shown; // whether there has been one of this model
    bool is_at_rest;
    bool is_due;
    Text scratch;
} Broadcast;

void broadcast_free(Broadcast *broadcast);

// For a guest who joins, before the next two. Its relay is told of the world if it has yet to be.
void broadcast_admit(Broadcast *broadcast, const Playback *playback, const Viewer *guest);
void broadcast_send_news(Broadcast *broadcast, const Bulletins *bulletins,
                         const TracePushes *traces);
void broadcast_send_seat(Broadcast *broadcast, const Viewer *guest, Seating seating);
bool broadcast_wants_trace(const Broadcast *broadcast, Tracing tracing);
void broadcast_send_edits(Broadcast *broadcast, const Messages *edits, uint64_t rev);
// `scene` is NULL if that is as it was.
void broadcast_remodel(Broadcast *broadcast, const Playback *playback, const char *scene,
                       bool has_other_cells);

// Takes the fields of a LETTER_WANT that follow the world's name.
void broadcast_take_wants(Broadcast *broadcast, const Line *line, Cells cells, Unread *letter);
// These two are the relays' frames_offer and frames_send.
bool broadcast_offer(Broadcast *broadcast, Frames *frames, Moment moment, bool is_at_rest);
void broadcast_send_frame(Broadcast *broadcast, Frames *frames);
