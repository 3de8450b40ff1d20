// The frames of one rate. A cell is packed once for all who watch it at that rate, and not at all
// while nobody does.
#pragma once

#include "net/client/message.h"
#include "net/stream/picture.h"

typedef struct PackedCell PackedCell;

typedef struct {
    uint32_t every_beats; // see frames_beat
    uint64_t next_beat;
    uint64_t number; // of the latest frame; 0 before the first
    Moment moment;   // that it shows
    PackedCell *cells;
    uint32_t cell_count;
} Channel;

// Starts the next frame, if one is due and the world has moved.
void channel_advance(Channel *channel, uint64_t beat, Moment moment);
// Adds the messages of the latest frame, which the picture must show. `known` is the area that the
// client has from the frame before.
void channel_pack(Channel *channel, const Picture *picture, Area area, Area known,
                  Messages *messages);
void channel_free(Channel *channel);
