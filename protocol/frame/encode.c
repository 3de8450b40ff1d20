#include "bits.h"
#include "frame.h"

#include <math.h>
#include <string.h>

enum {
    // The longest record of either kind, with a run before it, a run after it and padding.
    LONGEST_RECORD_BYTES = 96,
    HALF_TURN = FRAME_FULL_TURN / 2,
};

static int32_t centimetres(float metres)
{
    double cm = (double)metres * FRAME_CM_PER_METRE;
    return (int32_t)lround(fmax(-FRAME_FARTHEST_CM, fmin(cm, FRAME_FARTHEST_CM)));
}

FrameActor frame_actor_at(float x_m, float y_m, float heading_degrees)
{
    FrameActor actor = {
        .x.at_cm = centimetres(x_m),
        .y.at_cm = centimetres(y_m),
        .heading = (int32_t)(lroundf(heading_degrees) % FRAME_FULL_TURN + FRAME_FULL_TURN) %
                   FRAME_FULL_TURN,
    };
    for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
        actor.labels[label] = FRAME_NONE;
    }
    return actor;
}

void frame_follow(Frame *frame, const Frame *before)
{
    assert(frame->actor_count == before->actor_count);
    frame->sequence = (uint16_t)(before->sequence + 1);
    for (uint32_t id = 0; id < frame->actor_count; id++) {
        FrameActor *actor = &frame->actors[id];
        actor->x.step_cm = actor->x.at_cm - before->actors[id].x.at_cm;
        actor->y.step_cm = actor->y.at_cm - before->actors[id].y.at_cm;
    }
}

// FRAME_NONE wraps to 0, the shortest code.
static void put_label(BitWriter *bits, uint32_t label)
{
    bits_put_unsigned(bits, label + 1);
}

static void put_whole(BitWriter *bits, const FrameActor *actor)
{
    bits_put_signed(bits, actor->x.at_cm);
    bits_put_signed(bits, actor->x.step_cm);
    bits_put_signed(bits, actor->y.at_cm);
    bits_put_signed(bits, actor->y.step_cm);
    bits_put_unsigned(bits, (uint32_t)actor->heading);
    for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
        put_label(bits, actor->labels[label]);
    }
}

static bool has_new_label(const FrameActor *actor, const FrameActor *before)
{
    return memcmp(actor->labels, before->labels, sizeof actor->labels) != 0;
}

static bool is_as_predicted(const FrameActor *actor, const FrameActor *before)
{
    return actor->x.step_cm == before->x.step_cm && actor->y.step_cm == before->y.step_cm &&
           actor->heading == before->heading && !has_new_label(actor, before);
}

static void put_change(BitWriter *bits, const FrameActor *actor, const FrameActor *before)
{
    int32_t turn = actor->heading - before->heading;
    bits_put_signed(bits, actor->x.step_cm - before->x.step_cm);
    bits_put_signed(bits, actor->y.step_cm - before->y.step_cm);
    bits_put_signed(bits, (turn + FRAME_FULL_TURN + HALF_TURN) % FRAME_FULL_TURN - HALF_TURN);

    bool is_relabelled = has_new_label(actor, before);
    bits_put(bits, is_relabelled, 1);
    for (int label = 0; is_relabelled && label < FRAME_LABEL_COUNT; label++) {
        bool is_new = actor->labels[label] != before->labels[label];
        bits_put(bits, is_new, 1);
        if (is_new) {
            put_label(bits, actor->labels[label]);
        }
    }
}

// Writes actors from `id` on while they fit, and returns the first that was left out.
static uint32_t put_actors(BitWriter *bits, const FrameEncoder *encoder, uint32_t id,
                           size_t capacity)
{
    const Frame *frame = encoder->frame;
    uint32_t run = 0;
    for (; id < frame->actor_count && bits->size + LONGEST_RECORD_BYTES <= capacity; id++) {
        if (!encoder->before) {
            put_whole(bits, &frame->actors[id]);
        } else if (is_as_predicted(&frame->actors[id], &encoder->before->actors[id])) {
            run++;
        } else {
            bits_put_unsigned(bits, run);
            put_change(bits, &frame->actors[id], &encoder->before->actors[id]);
            run = 0;
        }
    }
    if (run > 0) {
        bits_put_unsigned(bits, run);
    }
    bits_pad(bits);
    return id;
}

static void put_little_endian(BitWriter *bits, uint32_t value, unsigned byte_count)
{
    for (unsigned byte = 0; byte < byte_count; byte++) {
        bits_put(bits, (uint8_t)(value >> (8 * byte)), 8);
    }
}

static void put_header(BitWriter *bits, const FrameHeader *header)
{
    uint32_t flags = (header->is_keyframe ? BITS_FLAG_KEYFRAME : 0) |
                     (header->is_last_part ? BITS_FLAG_LAST_PART : 0);
    put_little_endian(bits, FRAME_VERSION, 1);
    put_little_endian(bits, flags, 1);
    put_little_endian(bits, header->part, 2);
    put_little_endian(bits, header->sequence, 2);
    put_little_endian(bits, header->epoch, 4);
    put_little_endian(bits, header->tick, 4);
    put_little_endian(bits, header->first, 4);
    put_little_endian(bits, header->count, 4);
}

size_t frame_encode(FrameEncoder *encoder, uint8_t *message, size_t capacity)
{
    assert(capacity >= FRAME_FEWEST_BYTES && capacity <= FRAME_MOST_BYTES);
    if (encoder->written.is_last_part) {
        return 0;
    }
    const Frame *frame = encoder->frame;
    uint32_t first = encoder->written.first + encoder->written.count;
    BitWriter body = {.bytes = message, .size = FRAME_HEADER_BYTES};
    uint32_t end = put_actors(&body, encoder, first, capacity);
    encoder->written = (FrameHeader){
        .is_keyframe = !encoder->before,
        .is_last_part = end == frame->actor_count,
        .part = first == 0 ? 0 : (uint16_t)(encoder->written.part + 1),
        .sequence = frame->sequence,
        .epoch = frame->epoch,
        .tick = frame->tick,
        .first = first,
        .count = end - first,
    };
    put_header(&(BitWriter){.bytes = message}, &encoder->written);
    return body.size;
}
