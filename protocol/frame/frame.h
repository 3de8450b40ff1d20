// Packed frames, which protocol/README.md describes bit by bit. This folder needs only the C
// standard library and never allocates, so an engine can take it as it is.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FRAME_NONE UINT32_MAX

enum {
    FRAME_VERSION = 1,
    FRAME_HEADER_BYTES = 22,
    // Some engines drop the connection on a message over 64 KiB.
    FRAME_MOST_BYTES = 60000,
    FRAME_FEWEST_BYTES = 128, // the least that a part can be limited to
    FRAME_CM_PER_METRE = 100,
    FRAME_FARTHEST_CM = 1 << 23,
    FRAME_FULL_TURN = 360,
};

typedef enum {
    FRAME_CLIP, // these four index the scene's symbols
    FRAME_POSTURE,
    FRAME_PROP,
    FRAME_SPEECH,
    FRAME_GAZE,  // an object id
    FRAME_LEVEL, // indexes the scene's levels
    FRAME_LABEL_COUNT,
} FrameLabel;

typedef struct {
    int32_t at_cm;
    int32_t step_cm; // since the frame before; the next step is predicted to be the same
} FrameAxis;

typedef struct {
    FrameAxis x;
    FrameAxis y;
    int32_t heading;                    // whole degrees, from 0 to 359
    uint32_t labels[FRAME_LABEL_COUNT]; // below 2^30, or FRAME_NONE
} FrameActor;

typedef struct {
    uint32_t epoch;
    uint32_t tick;
    uint16_t sequence; // one more than that of the frame before, wrapping
    FrameActor *actors;
    uint32_t actor_count;
} Frame;

typedef struct {
    bool is_keyframe;
    bool is_last_part;
    uint16_t part;
    uint16_t sequence;
    uint32_t epoch;
    uint32_t tick;
    uint32_t first; // the part covers the actors from `first` up to `first + count`
    uint32_t count;
} FrameHeader;

// Rounds a pose to what a frame holds. The labels are all FRAME_NONE.
FrameActor frame_actor_at(float x_m, float y_m, float heading_degrees);
// Makes `frame` the successor of `before`, by filling in its sequence and its actors' steps.
void frame_follow(Frame *frame, const Frame *before);

// Cuts one frame into messages. Set the first two fields and zero the rest. A keyframe holds
// everything that predictions need, so newcomers can join a stream of deltas that all share.
typedef struct {
    const Frame *frame;
    const Frame *before; // what `frame` follows, for a delta; NULL for a keyframe
    FrameHeader written;
} FrameEncoder;

// Writes the next message and returns its size, or 0 when the frame is complete. `capacity` is
// from FRAME_FEWEST_BYTES to FRAME_MOST_BYTES.
size_t frame_encode(FrameEncoder *encoder, uint8_t *message, size_t capacity);

typedef enum {
    FRAME_COMPLETE,  // `frame` is ready to draw
    FRAME_PARTIAL,   // more parts follow
    FRAME_IGNORED,   // there has been no keyframe since the start, a gap or an error
    FRAME_MALFORMED, // or of another version
} FrameResult;

// Give `frame` its actors and their count, and zero the rest.
typedef struct {
    Frame frame;
    bool is_unbroken;
    FrameHeader previous;
} FrameDecoder;

FrameResult frame_decode(FrameDecoder *decoder, const uint8_t *message, size_t size);
