#include "bits.h"
#include "frame.h"

#include <string.h>

enum {
    // The longest record with a run before it, and the end of the block.
    LONGEST_RECORD_BYTES = FRAME_FEWEST_BLOCK_BYTES - BITS_OF_CELL / 8,
    HALF_TURN = FRAME_FULL_TURN / 2,
};

static int32_t centimetres(float metres, int32_t least_cm)
{
    double cm = (double)metres * FRAME_CM_PER_METRE;
    if (!(cm > least_cm)) {
        return least_cm;
    }
    return cm < FRAME_FARTHEST_CM ? (int32_t)(cm - least_cm + 0.5) + least_cm : FRAME_FARTHEST_CM;
}

FrameAxis frame_axis(float at_m, float step_m)
{
    return (FrameAxis){centimetres(at_m, 0), centimetres(step_m, -FRAME_FARTHEST_CM)};
}

uint16_t frame_heading(float degrees)
{
    bool is_in_turn = degrees > 0 && degrees < FRAME_FULL_TURN;
    uint32_t halves = is_in_turn ? (uint32_t)(2 * degrees) : 0;
    return (uint16_t)((halves + 1) / 2 % FRAME_FULL_TURN);
}

static void drop_first(FrameActors *actors)
{
    actors->items++;
    actors->count--;
}

void frame_follow(FrameActors now, FrameActors before)
{
    for (; now.count > 0; drop_first(&now)) {
        FrameActor *actor = now.items;
        while (before.count > 0 && before.items->id < actor->id) {
            drop_first(&before);
        }
        if (before.count > 0 && before.items->id == actor->id) {
            actor->x.step_cm = actor->x.at_cm - before.items->x.at_cm;
            actor->y.step_cm = actor->y.at_cm - before.items->y.at_cm;
        }
    }
}

typedef struct {
    BitWriter bits;
    uint32_t run;      // actors who have done as predicted since the last record
    uint32_t least_id; // that can arrive next
} Block;

static void begin_record(Block *block, RecordKind kind)
{
    bits_put_unsigned(&block->bits, block->run);
    bits_put_unsigned(&block->bits, kind);
    block->run = 0;
}

// FRAME_NONE wraps to 0, the shortest code.
static void put_label(BitWriter *bits, uint32_t label)
{
    bits_put_unsigned(bits, label + 1);
}

static void put_axis(BitWriter *bits, FrameAxis axis)
{
    bits_put(bits, (uint32_t)axis.at_cm, BITS_OF_POSITION);
    bits_put_signed(bits, axis.step_cm);
}

static void put_arrival(Block *block, const FrameActor *actor)
{
    begin_record(block, RECORD_ARRIVED);
    bits_put_unsigned(&block->bits, actor->id - block->least_id);
    block->least_id = actor->id + 1;
    put_axis(&block->bits, actor->x);
    put_axis(&block->bits, actor->y);
    bits_put(&block->bits, actor->heading, BITS_OF_HEADING);
    for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
        put_label(&block->bits, actor->labels[label]);
    }
}

static void put_change(Block *block, const FrameActor *actor, const FrameActor *before)
{
    int32_t east_cm = actor->x.step_cm - before->x.step_cm;
    int32_t north_cm = actor->y.step_cm - before->y.step_cm;
    int32_t turn = actor->heading - before->heading;
    bool is_relabelled = memcmp(actor->labels, before->labels, sizeof actor->labels) != 0;
    if (east_cm == 0 && north_cm == 0 && turn == 0 && !is_relabelled) {
        block->run++;
        return;
    }
    BitWriter *bits = &block->bits;
    begin_record(block, is_relabelled ? RECORD_RELABELLED : RECORD_MOVED);
    bits_put_signed(bits, east_cm);
    bits_put_signed(bits, north_cm);
    bits_put_signed(bits, (turn + FRAME_FULL_TURN + HALF_TURN) % FRAME_FULL_TURN - HALF_TURN);
    for (int label = 0; is_relabelled && label < FRAME_LABEL_COUNT; label++) {
        bool is_new = actor->labels[label] != before->labels[label];
        bits_put(bits, is_new, 1);
        if (is_new) {
            put_label(bits, actor->labels[label]);
        }
    }
}

static void put_next(Block *block, FrameActors *now, FrameActors *before)
{
    if (before->count == 0 || now->items->id < before->items->id) {
        put_arrival(block, now->items);
        drop_first(now);
    } else if (before->items->id < now->items->id) {
        begin_record(block, RECORD_LEFT);
        drop_first(before);
    } else {
        put_change(block, now->items, before->items);
        drop_first(now);
        drop_first(before);
    }
}

size_t frame_encode_block(FrameEncoder *encoder, uint8_t *block, size_t capacity)
{
    assert(capacity >= FRAME_FEWEST_BLOCK_BYTES);
    if (encoder->now.count == 0) {
        return 0;
    }
    Block out = {.bits.bytes = block};
    bits_put(&out.bits, encoder->now.items->cell, BITS_OF_CELL);
    while (encoder->now.count > 0 && out.bits.size + LONGEST_RECORD_BYTES <= capacity) {
        put_next(&out, &encoder->now, &encoder->before);
    }
    begin_record(&out, RECORD_END);
    bits_pad(&out.bits);
    return out.bits.size;
}

void frame_encode_header(const FrameHeader *header, uint8_t message[FRAME_HEADER_BYTES])
{
    BitWriter bits = {.bytes = message};
    uint32_t flags = (header->is_keyframe ? BITS_FLAG_KEYFRAME : 0) |
                     (header->is_last_part ? BITS_FLAG_LAST_PART : 0);
    bits_put(&bits, FRAME_VERSION, 8);
    bits_put(&bits, flags, 8);
    bits_put(&bits, header->part, 16);
    bits_put(&bits, header->sequence, 16);
    bits_put(&bits, header->epoch, 32);
    bits_put(&bits, header->tick, 32);
}
