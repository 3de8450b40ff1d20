// Packed frames, which protocol/frames.md describes bit by bit. This folder needs only the C
// standard library and never allocates, so an engine can take it as it is.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FRAME_NONE UINT32_MAX

enum {
    FRAME_VERSION = 1,
    FRAME_HEADER_BYTES = 14,
    // Some engines drop the connection on a message over 64 KiB.
    FRAME_MOST_BYTES = 60000,
    FRAME_FEWEST_BLOCK_BYTES = 96, // the least that a block can be limited to
    FRAME_CM_PER_METRE = 100,
    FRAME_FARTHEST_CM = (1 << 20) - 1,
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
    int32_t step_cm; // the next frame is predicted to move it this far
} FrameAxis;

typedef struct {
    uint32_t id;
    uint16_t cell;
    uint16_t heading; // whole degrees, from 0 to 359
    FrameAxis x;
    FrameAxis y;
    uint32_t labels[FRAME_LABEL_COUNT]; // below 2^30, or FRAME_NONE
} FrameActor;

// In order of cell, and within a cell in order of id.
typedef struct {
    FrameActor *items;
    uint32_t count;
} FrameActors;

typedef struct {
    bool is_keyframe;
    bool is_last_part;
    uint16_t part;
    uint16_t sequence; // for a delta, one more than that of the frame before, wrapping
    uint32_t epoch;
    uint32_t tick;
} FrameHeader;

// These round to what a frame holds.
FrameAxis frame_axis(float at_m, float step_m);
uint16_t frame_heading(float degrees);
// Gives those who were in the cell a frame ago the step that they have really taken.
void frame_follow(FrameActors now, FrameActors before);

// Cuts one cell into blocks. Blocks stand by themselves, so one encoding serves every client that
// watches the cell. With nobody in `before` they hold all that predictions need, so that a
// newcomer can go on with the deltas that the others get.
typedef struct {
    FrameActors now;    // what is left to write
    FrameActors before; // the same cell in the frame that this one follows
} FrameEncoder;

// Writes the next block and returns its size, or 0 when the cell is complete.
size_t frame_encode_block(FrameEncoder *encoder, uint8_t *block, size_t capacity);
// A message is a header, and then blocks in order of cell.
void frame_encode_header(const FrameHeader *header, uint8_t message[FRAME_HEADER_BYTES]);

typedef enum {
    FRAME_COMPLETE,  // `actors` is ready to draw
    FRAME_PARTIAL,   // more parts follow
    FRAME_IGNORED,   // there has been no keyframe since the start, a gap or an error
    FRAME_MALFORMED, // or of another version
} FrameResult;

// Set `actor_count`, give both lists room for that many items, and zero the rest.
typedef struct {
    uint32_t actor_count; // of the scene
    FrameActors actors;   // of the last complete frame
    FrameActors growing;
    uint32_t used_count; // of `actors`, by the frame that is growing
    FrameHeader header;  // of the last message that was applied
    bool is_unbroken;
} FrameDecoder;

FrameResult frame_decode(FrameDecoder *decoder, const uint8_t *message, size_t size);
