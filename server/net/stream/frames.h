// Decides who is due a frame, and sends it. Clients who watch alike share the very messages.
#pragma once

#include "net/client/outbox.h"
#include "net/client/watch.h"
#include "net/stream/channel.h"

// One client's stream. Set `watch`, and zero the rest.
typedef struct {
    Watch watch;
    bool is_due;
    bool is_skipping; // it has fallen behind
    // Its last frame. The number is 0 before the first.
    uint64_t seen_number;
    Watch seen_watch;
    Moment seen_moment;
    uint32_t added_symbol_count; // beyond the model's
    uint64_t density_edition;
} Feed;

typedef struct {
    Watch watch;
    Area known;
    Messages messages;
} Bundle;

typedef struct {
    Picture picture;
    Channel channels[WATCH_RATE_COUNT];
    uint64_t beat;
    uint64_t fall_behind_count;

    // What has been made of the picture.
    ARRAY(Bundle) bundles;
    Writer *cell_texts;

    bool is_relayed; // so that the picture has only some cells, and the density comes ready-made
    Message *density;
    uint64_t density_edition;
    uint64_t next_density_beat;
    Moment density_moment;
} Frames;

void frames_init(Frames *frames, const Model *model);
void frames_free(Frames *frames);
// Starts over for an edited world. So must every feed, and its cells may be others.
void frames_remodel(Frames *frames, const Model *model);

// The fastest rate has a frame at every beat.
void frames_beat(Frames *frames);
// Makes every rate due, for a world that has jumped or has come to rest.
void frames_cut(Frames *frames);
// The widest spacing of pictures that has one at each beat of two others. 0 stands for none.
uint32_t frames_common_beats(uint32_t a, uint32_t b);

// A round goes: picture_clear, frames_offer to each feed, picture_take if any is due; and then,
// without the simulation, picture_sort, frames_begin_sending, and frames_send to each feed that is
// due.
bool frames_offer(Frames *frames, Feed *feed, Outbox *outbox, Moment moment, bool is_at_rest);
void frames_begin_sending(Frames *frames);
void frames_send(Frames *frames, Feed *feed, Outbox *outbox);
// Makes a new `density` from the picture, if it is time.
void frames_refresh_density(Frames *frames);
