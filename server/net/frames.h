// The frame of the moment, in each encoding that somebody asks for, and each encoded only once.
#pragma once

#include "frame/frame.h"
#include "net/outbox.h"
#include "net/playback.h"

typedef enum {
    ENCODING_JSON,
    ENCODING_KEYFRAME,
    ENCODING_DELTA,
    ENCODING_COUNT,
} Encoding;

typedef ARRAY(Message *) Messages;

// All zeroes is ready for frames_advance.
typedef struct {
    uint64_t number; // of the frame of the moment; counts from 1
    uint32_t epoch;
    uint32_t tick;
    Messages encoded[ENCODING_COUNT];

    uint64_t packed_number; // of the frame that `packed` holds
    Frame packed;
    Frame before;
    bool has_delta; // whether `packed` follows `before`
} Frames;

// Starts a new frame, unless the simulation is still where the last one shows it.
void frames_advance(Frames *frames, const Playback *playback);
// These two are called before the simulation moves on. `seen` is the number of the last frame that
// the client was sent, or 0: it gets a delta if it can use one.
void frames_send_json(Frames *frames, const Sim *sim, Outbox *outbox);
void frames_send_packed(Frames *frames, const Sim *sim, Outbox *outbox, uint64_t seen);
void frames_free(Frames *frames);
