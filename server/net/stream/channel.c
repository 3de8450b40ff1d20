#include "net/stream/channel.h"

#include "base/memory.h"
#include "base/ticks.h"

enum {
    // A message is cut between blocks, so this is the most room that it can leave unused.
    BLOCK_BYTES = 4096
};

typedef ARRAY(FrameActor) PackedActors;

typedef struct {
    uint64_t number; // of the frame
    Text bytes;
    IdArray sizes;
} Blocks;

struct PackedCell {
    uint64_t number; // of the frame that `now` is from
    PackedActors now;
    PackedActors before; // empty unless it was watched in the frame before
    Blocks whole;
    Blocks delta;
};

void channel_advance(Channel *channel, uint64_t beat, Moment moment)
{
    if (channel->number > 0 &&
        (beat < channel->next_beat || moment_is_same(moment, channel->moment))) {
        return;
    }
    // After a reset, a gap in the numbers gives everyone a keyframe.
    channel->number += moment.epoch == channel->moment.epoch ? 1 : 2;
    channel->moment = moment;
    channel->next_beat = beat + channel->every_beats;
}

static FrameActors all_of(PackedActors actors)
{
    return (FrameActors){actors.items, actors.count};
}

static void follow_cell(const Channel *channel, const Picture *picture, uint32_t cell)
{
    PackedCell *packed = &channel->cells[cell];
    PackedActors spare = packed->before;
    packed->before = packed->now;
    packed->now = spare;
    if (packed->number + 1 != channel->number) {
        packed->before.count = 0;
    }
    packed->number = channel->number;

    const IdArray *members = &picture->members[cell];
    float step_s = (float)channel->every_beats * TICK_SECONDS;
    ARRAY_RESIZE(&packed->now, members->count);
    for (uint32_t i = 0; i < members->count; i++) {
        ObjectId id = members->items[i];
        packed->now.items[i] = report_packed_actor(&picture->actors[id], id, cell, step_s);
    }
    frame_follow(all_of(packed->now), all_of(packed->before));
}

static void encode_blocks(Blocks *blocks, FrameEncoder encoder)
{
    blocks->bytes.count = 0;
    blocks->sizes.count = 0;
    uint8_t block[BLOCK_BYTES];
    for (size_t size; (size = frame_encode_block(&encoder, block, sizeof block)) > 0;) {
        text_append(&blocks->bytes, (const char *)block, size);
        ARRAY_PUSH(&blocks->sizes, (uint32_t)size);
    }
}

static const Blocks *blocks_of(Channel *channel, const Picture *picture, uint32_t cell,
                               bool is_delta)
{
    PackedCell *packed = &channel->cells[cell];
    if (packed->number != channel->number) {
        follow_cell(channel, picture, cell);
    }
    Blocks *blocks = is_delta ? &packed->delta : &packed->whole;
    if (blocks->number != channel->number) {
        blocks->number = channel->number;
        FrameActors before = is_delta ? all_of(packed->before) : (FrameActors){0};
        encode_blocks(blocks, (FrameEncoder){all_of(packed->now), before});
    }
    return blocks;
}

// A message that is being filled.
typedef struct {
    FrameHeader header;
    size_t size;
    uint8_t bytes[FRAME_MOST_BYTES];
} Parcel;

static void seal(Parcel *parcel, Messages *messages)
{
    frame_encode_header(&parcel->header, parcel->bytes);
    Message *message = message_create(parcel->bytes, parcel->size);
    message->is_binary = true;
    message->ends_frame = parcel->header.is_last_part;
    ARRAY_PUSH(messages, message);
    parcel->header.part++;
    parcel->size = FRAME_HEADER_BYTES;
}

static void add_blocks(Parcel *parcel, const Blocks *blocks, Messages *messages)
{
    const char *block = blocks->bytes.items;
    ARRAY_EACH (const uint32_t, size, &blocks->sizes) {
        if (parcel->size + *size > sizeof parcel->bytes) {
            seal(parcel, messages);
        }
        memcpy(parcel->bytes + parcel->size, block, *size);
        parcel->size += *size;
        block += *size;
    }
}

void channel_pack(Channel *channel, const Picture *picture, Area area, Area known,
                  Messages *messages)
{
    assert(moment_is_same(channel->moment, picture->moment));
    if (!channel->cells) {
        channel->cell_count = cells_count(picture->cells);
        channel->cells = MEMORY_NEW(PackedCell, channel->cell_count);
    }
    Parcel parcel;
    parcel.size = FRAME_HEADER_BYTES;
    parcel.header = (FrameHeader){
        .is_keyframe = area_is_same(known, (Area){0}),
        .sequence = (uint16_t)channel->number,
        .epoch = channel->moment.epoch,
        .tick = channel->moment.tick,
    };
    for (uint32_t cell = cells_next(picture->cells, area, 0); cell != NONE;
         cell = cells_next(picture->cells, area, cell + 1)) {
        bool is_known = cells_is_in(picture->cells, known, cell);
        add_blocks(&parcel, blocks_of(channel, picture, cell, is_known), messages);
    }
    parcel.header.is_last_part = true;
    seal(&parcel, messages);
}

static void blocks_free(Blocks *blocks)
{
    ARRAY_FREE(&blocks->bytes);
    ARRAY_FREE(&blocks->sizes);
}

void channel_free(Channel *channel)
{
    for (uint32_t cell = 0; cell < channel->cell_count; cell++) {
        PackedCell *packed = &channel->cells[cell];
        ARRAY_FREE(&packed->now);
        ARRAY_FREE(&packed->before);
        blocks_free(&packed->whole);
        blocks_free(&packed->delta);
    }
    free(channel->cells);
}
