#include "bits.h"
#include "frame.h"

static bool get_header(BitReader *bits, FrameHeader *header)
{
    uint32_t version = bits_get_fixed(bits, 8);
    uint32_t flags = bits_get_fixed(bits, 8);
    header->is_keyframe = flags & BITS_FLAG_KEYFRAME;
    header->is_last_part = flags & BITS_FLAG_LAST_PART;
    header->part = (uint16_t)bits_get_fixed(bits, 16);
    header->sequence = (uint16_t)bits_get_fixed(bits, 16);
    header->epoch = bits_get_fixed(bits, 32);
    header->tick = bits_get_fixed(bits, 32);
    return !bits->is_broken && version == FRAME_VERSION &&
           flags <= (BITS_FLAG_KEYFRAME | BITS_FLAG_LAST_PART);
}

static bool follows(const FrameHeader *header, const FrameHeader *previous)
{
    if (previous->is_last_part) {
        return header->part == 0 && header->sequence == (uint16_t)(previous->sequence + 1);
    }
    return header->part == previous->part + 1 && header->sequence == previous->sequence &&
           header->is_keyframe == previous->is_keyframe;
}

typedef struct {
    FrameDecoder *decoder;
    BitReader *bits;
    uint16_t cell;
    uint32_t least_id; // that can arrive next
} Block;

// The next of those who were in the block's cell a frame ago.
static FrameActor take_actor(Block *block)
{
    FrameDecoder *decoder = block->decoder;
    if (decoder->used_count >= decoder->actors.count ||
        decoder->actors.items[decoder->used_count].cell != block->cell) {
        block->bits->is_broken = true;
        return (FrameActor){0};
    }
    return decoder->actors.items[decoder->used_count++];
}

static void add_actor(Block *block, const FrameActor *actor)
{
    FrameActors *growing = &block->decoder->growing;
    if (growing->count == block->decoder->actor_count) {
        block->bits->is_broken = true;
        return;
    }
    growing->items[growing->count++] = *actor;
}

static void advance(BitReader *bits, FrameAxis *axis, int32_t residual_cm)
{
    int64_t step_cm = (int64_t)axis->step_cm + residual_cm;
    int64_t at_cm = axis->at_cm + step_cm;
    if (at_cm < 0 || at_cm > FRAME_FARTHEST_CM) {
        bits->is_broken = true;
        return;
    }
    *axis = (FrameAxis){(int32_t)at_cm, (int32_t)step_cm};
}

static void get_run(Block *block)
{
    for (uint32_t run = bits_get_unsigned(block->bits); run > 0 && !block->bits->is_broken; run--) {
        FrameActor actor = take_actor(block);
        advance(block->bits, &actor.x, 0);
        advance(block->bits, &actor.y, 0);
        add_actor(block, &actor);
    }
}

static void get_change(Block *block, bool is_relabelled)
{
    BitReader *bits = block->bits;
    FrameActor actor = take_actor(block);
    advance(bits, &actor.x, bits_get_signed(bits));
    advance(bits, &actor.y, bits_get_signed(bits));
    int32_t turn = bits_get_signed(bits) % FRAME_FULL_TURN;
    actor.heading = (uint16_t)((actor.heading + turn + FRAME_FULL_TURN) % FRAME_FULL_TURN);
    for (int label = 0; is_relabelled && label < FRAME_LABEL_COUNT; label++) {
        if (bits_get(bits)) {
            actor.labels[label] = bits_get_unsigned(bits) - 1;
        }
    }
    add_actor(block, &actor);
}

static FrameAxis get_axis(BitReader *bits)
{
    int32_t at_cm = (int32_t)bits_get_fixed(bits, BITS_OF_POSITION);
    return (FrameAxis){at_cm, bits_get_signed(bits)};
}

static void get_arrival(Block *block)
{
    BitReader *bits = block->bits;
    FrameActor actor = {.id = block->least_id + bits_get_unsigned(bits), .cell = block->cell};
    bits->is_broken |= actor.id >= block->decoder->actor_count;
    block->least_id = actor.id + 1;
    actor.x = get_axis(bits);
    actor.y = get_axis(bits);
    actor.heading = (uint16_t)(bits_get_fixed(bits, BITS_OF_HEADING) % FRAME_FULL_TURN);
    for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
        actor.labels[label] = bits_get_unsigned(bits) - 1;
    }
    add_actor(block, &actor);
}

static void get_block(FrameDecoder *decoder, BitReader *bits)
{
    Block block = {decoder, bits, (uint16_t)bits_get_fixed(bits, BITS_OF_CELL)};
    while (decoder->used_count < decoder->actors.count &&
           decoder->actors.items[decoder->used_count].cell < block.cell) {
        decoder->used_count++;
    }
    while (!bits->is_broken) {
        get_run(&block);
        uint32_t kind = bits_get_unsigned(bits);
        if (kind == RECORD_MOVED || kind == RECORD_RELABELLED) {
            get_change(&block, kind == RECORD_RELABELLED);
        } else if (kind == RECORD_ARRIVED) {
            get_arrival(&block);
        } else if (kind == RECORD_LEFT) {
            take_actor(&block);
        } else {
            bits->is_broken |= kind != RECORD_END;
            bits->position = (bits->position + 7) / 8 * 8;
            return;
        }
    }
}

FrameResult frame_decode(FrameDecoder *decoder, const uint8_t *message, size_t size)
{
    bool was_unbroken = decoder->is_unbroken;
    decoder->is_unbroken = false;

    BitReader bits = {.bytes = message, .size = size};
    FrameHeader header;
    if (!get_header(&bits, &header)) {
        return FRAME_MALFORMED;
    }
    bool starts_afresh = header.is_keyframe && header.part == 0;
    if (!starts_afresh && !(was_unbroken && follows(&header, &decoder->header))) {
        return FRAME_IGNORED;
    }
    if (header.part == 0) {
        decoder->growing.count = 0;
        decoder->used_count = header.is_keyframe ? decoder->actors.count : 0;
    }
    while (!bits.is_broken && bits.position / 8 < size) {
        get_block(decoder, &bits);
    }
    if (bits.is_broken) {
        return FRAME_MALFORMED;
    }

    decoder->is_unbroken = true;
    decoder->header = header;
    if (!header.is_last_part) {
        return FRAME_PARTIAL;
    }
    FrameActors spare = decoder->actors;
    decoder->actors = decoder->growing;
    decoder->growing = spare;
    return FRAME_COMPLETE;
}
