#include "bits.h"
#include "frame.h"

static uint32_t little_endian(const uint8_t *bytes, unsigned byte_count)
{
    uint32_t value = 0;
    for (unsigned byte = 0; byte < byte_count; byte++) {
        value |= (uint32_t)bytes[byte] << (8 * byte);
    }
    return value;
}

static bool get_header(const uint8_t *message, size_t size, FrameHeader *header)
{
    if (size < FRAME_HEADER_BYTES || message[0] != FRAME_VERSION ||
        message[1] > (BITS_FLAG_KEYFRAME | BITS_FLAG_LAST_PART)) {
        return false;
    }
    *header = (FrameHeader){
        .is_keyframe = message[1] & BITS_FLAG_KEYFRAME,
        .is_last_part = message[1] & BITS_FLAG_LAST_PART,
        .part = (uint16_t)little_endian(message + 2, 2),
        .sequence = (uint16_t)little_endian(message + 4, 2),
        .epoch = little_endian(message + 6, 4),
        .tick = little_endian(message + 10, 4),
        .first = little_endian(message + 14, 4),
        .count = little_endian(message + 18, 4),
    };
    return true;
}

static bool follows(const FrameHeader *header, const FrameHeader *previous)
{
    if (previous->is_last_part) {
        return header->part == 0 && header->sequence == (uint16_t)(previous->sequence + 1);
    }
    return header->part == previous->part + 1 && header->sequence == previous->sequence &&
           header->is_keyframe == previous->is_keyframe;
}

static void place(BitReader *bits, FrameAxis *axis, int64_t at_cm, int64_t step_cm)
{
    if (at_cm < -FRAME_FARTHEST_CM || at_cm > FRAME_FARTHEST_CM) {
        bits->is_broken = true;
        return;
    }
    *axis = (FrameAxis){.at_cm = (int32_t)at_cm, .step_cm = (int32_t)step_cm};
}

static void advance(BitReader *bits, FrameAxis *axis, int32_t residual_cm)
{
    int64_t step_cm = (int64_t)axis->step_cm + residual_cm;
    place(bits, axis, axis->at_cm + step_cm, step_cm);
}

static void get_axis(BitReader *bits, FrameAxis *axis)
{
    int32_t at_cm = bits_get_signed(bits);
    place(bits, axis, at_cm, bits_get_signed(bits));
}

static void get_keyframe(BitReader *bits, FrameActor *actors, uint32_t id, uint32_t end)
{
    for (; id < end && !bits->is_broken; id++) {
        get_axis(bits, &actors[id].x);
        get_axis(bits, &actors[id].y);
        actors[id].heading = (int32_t)(bits_get_unsigned(bits) % FRAME_FULL_TURN);
        for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
            actors[id].labels[label] = bits_get_unsigned(bits) - 1;
        }
    }
}

static void get_change(BitReader *bits, FrameActor *actor)
{
    advance(bits, &actor->x, bits_get_signed(bits));
    advance(bits, &actor->y, bits_get_signed(bits));
    int32_t turn = bits_get_signed(bits) % FRAME_FULL_TURN;
    actor->heading = (actor->heading + turn + FRAME_FULL_TURN) % FRAME_FULL_TURN;
    if (!bits_get(bits)) {
        return;
    }
    for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
        if (bits_get(bits)) {
            actor->labels[label] = bits_get_unsigned(bits) - 1;
        }
    }
}

static void get_delta(BitReader *bits, FrameActor *actors, uint32_t id, uint32_t end)
{
    while (id < end && !bits->is_broken) {
        uint32_t run = bits_get_unsigned(bits);
        if (run > end - id) {
            bits->is_broken = true;
            return;
        }
        for (; run > 0; run--, id++) {
            advance(bits, &actors[id].x, 0);
            advance(bits, &actors[id].y, 0);
        }
        if (id < end) {
            get_change(bits, &actors[id++]);
        }
    }
}

static bool get_body(Frame *frame, const FrameHeader *header, BitReader *bits)
{
    if (header->is_keyframe) {
        get_keyframe(bits, frame->actors, header->first, header->first + header->count);
    } else {
        get_delta(bits, frame->actors, header->first, header->first + header->count);
    }
    return !bits->is_broken && (bits->position + 7) / 8 == bits->size;
}

FrameResult frame_decode(FrameDecoder *decoder, const uint8_t *message, size_t size)
{
    Frame *frame = &decoder->frame;
    bool was_unbroken = decoder->is_unbroken;
    decoder->is_unbroken = false;

    FrameHeader header;
    if (!get_header(message, size, &header) ||
        (uint64_t)header.first + header.count > frame->actor_count) {
        return FRAME_MALFORMED;
    }
    bool starts_afresh = header.is_keyframe && header.part == 0;
    if (!starts_afresh && !(was_unbroken && follows(&header, &decoder->previous))) {
        return FRAME_IGNORED;
    }
    BitReader bits = {.bytes = message + FRAME_HEADER_BYTES, .size = size - FRAME_HEADER_BYTES};
    if (!get_body(frame, &header, &bits)) {
        return FRAME_MALFORMED;
    }

    decoder->is_unbroken = true;
    decoder->previous = header;
    if (!header.is_last_part) {
        return FRAME_PARTIAL;
    }
    frame->epoch = header.epoch;
    frame->tick = header.tick;
    frame->sequence = header.sequence;
    return FRAME_COMPLETE;
}
