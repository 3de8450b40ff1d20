#include "base/memory.h"
#include "base/random.h"
#include "base/ticks.h"
#include "base/vec2.h"
#include "frame/frame.h"

#include <criterion/criterion.h>
#include <string.h>

#define WALKING_MPS 1.34f
#define CELL_M 32.0f

enum {
    WALKERS = 300,
    CELLS_ACROSS = 3,
    MARGIN_M = 100, // that nobody walks out of
};

// Walkers who drift about, an encoder's view of them and a decoder's.
typedef struct {
    Random random;
    Vec2 positions[WALKERS];
    float headings[WALKERS];
    uint32_t tick;
    FrameActor now[WALKERS];
    FrameActor before[WALKERS];
    FrameActor decoded[2][WALKERS];
    FrameDecoder decoder;
} Stream;

static uint16_t cell_at(Vec2 at)
{
    return (uint16_t)((int)(at.y / CELL_M) % CELLS_ACROSS * CELLS_ACROSS +
                      (int)(at.x / CELL_M) % CELLS_ACROSS);
}

static int compare_actors(const void *a, const void *b)
{
    const FrameActor *left = a;
    const FrameActor *right = b;
    return left->cell != right->cell ? left->cell - right->cell : (int)(left->id - right->id);
}

static FrameActors in_cell(FrameActor *actors, uint16_t cell)
{
    FrameActors found = {actors, 0};
    for (uint32_t i = 0; i < WALKERS; i++) {
        found.items += actors[i].cell < cell;
        found.count += actors[i].cell == cell;
    }
    return found;
}

static void walk(Stream *stream)
{
    memcpy(stream->before, stream->now, sizeof stream->now);
    stream->tick++;
    for (uint32_t id = 0; id < WALKERS; id++) {
        float heading = stream->headings[id] + (float)random_between(&stream->random, -4, 4);
        stream->headings[id] = fmodf(heading + FRAME_FULL_TURN, FRAME_FULL_TURN);
        Vec2 step = vec2_scale(vec2_from_heading(heading), WALKING_MPS * TICK_SECONDS);
        Vec2 at = stream->positions[id] = vec2_add(stream->positions[id], step);
        stream->now[id] = (FrameActor){id, cell_at(at), frame_heading(stream->headings[id]),
                                       frame_axis(at.x, step.x), frame_axis(at.y, step.y)};
        stream->now[id].labels[FRAME_CLIP] = (stream->tick + id) / 100;
    }
    qsort(stream->now, WALKERS, sizeof(FrameActor), compare_actors);
    for (int cell = 0; stream->tick > 1 && cell < CELLS_ACROSS * CELLS_ACROSS; cell++) {
        frame_follow(in_cell(stream->now, cell), in_cell(stream->before, cell));
    }
}

static Stream *stream_create(void)
{
    Stream *stream = MEMORY_NEW(Stream, 1);
    stream->random = random_stream(1, "frames", "walk");
    stream->decoder = (FrameDecoder){WALKERS, {stream->decoded[0]}, {stream->decoded[1]}};
    for (uint32_t id = 0; id < WALKERS; id++) {
        stream->positions[id].x = (float)random_between(&stream->random, MARGIN_M, 4000);
        stream->positions[id].y = (float)random_between(&stream->random, MARGIN_M, 4000);
        stream->headings[id] = (float)random_between(&stream->random, 0, 360);
    }
    walk(stream);
    return stream;
}

static size_t encode(Stream *stream, bool is_keyframe, size_t block_bytes, uint8_t *message)
{
    FrameHeader header = {is_keyframe, true, .sequence = stream->tick, .tick = stream->tick};
    frame_encode_header(&header, message);
    size_t total = FRAME_HEADER_BYTES;
    for (int cell = 0; cell < CELLS_ACROSS * CELLS_ACROSS; cell++) {
        FrameEncoder encoder = {in_cell(stream->now, cell),
                                is_keyframe ? (FrameActors){0} : in_cell(stream->before, cell)};
        for (size_t size; (size = frame_encode_block(&encoder, message + total, block_bytes));) {
            cr_assert_leq(size, block_bytes);
            total += size;
        }
    }
    return total;
}

// Checks that the frame arrives whole, and returns its size in bytes.
static size_t transmit(Stream *stream, bool is_keyframe, size_t block_bytes)
{
    uint8_t message[FRAME_MOST_BYTES];
    size_t size = encode(stream, is_keyframe, block_bytes, message);
    cr_assert_eq(frame_decode(&stream->decoder, message, size), FRAME_COMPLETE);
    cr_assert_eq(stream->decoder.header.tick, stream->tick);
    cr_assert_eq(stream->decoder.actors.count, WALKERS);
    cr_assert_eq(memcmp(stream->decoder.actors.items, stream->now, sizeof stream->now), 0);
    return size;
}

Test(frame, walkers_cost_under_two_bytes_and_never_drift)
{
    Stream *stream = stream_create();
    size_t total = transmit(stream, true, 4096);
    while (stream->tick < 400) {
        walk(stream);
        total += transmit(stream, false, 4096);
    }
    cr_expect_lt(total, 2 * WALKERS * stream->tick);
    for (uint32_t i = 0; i < WALKERS; i++) {
        const FrameActor *actor = &stream->decoder.actors.items[i];
        cr_expect_float_eq(actor->x.at_cm / 100.0, stream->positions[actor->id].x, 0.00501);
        cr_expect_float_eq(actor->y.at_cm / 100.0, stream->positions[actor->id].y, 0.00501);
    }
    free(stream);
}

Test(frame, a_cell_can_be_cut_anywhere)
{
    Stream *stream = stream_create();
    for (size_t extra = 0; extra < 200; extra++) {
        transmit(stream, extra % 50 == 0, FRAME_FEWEST_BLOCK_BYTES + extra % 20);
        walk(stream);
    }
    free(stream);
}

Test(frame, poses_are_brought_into_range)
{
    cr_expect_eq(frame_axis(1e30f, -1e30f).at_cm, FRAME_FARTHEST_CM);
    cr_expect_eq(frame_axis(1e30f, -1e30f).step_cm, -FRAME_FARTHEST_CM);
    cr_expect_eq(frame_axis(-1, -0.067f).at_cm, 0);
    cr_expect_eq(frame_axis(-1, -0.067f).step_cm, -7);
    cr_expect_eq(frame_heading(359.7f), 0);
}

Test(frame, a_keyframe_mends_whatever_damage_did)
{
    Stream *stream = stream_create();
    uint32_t refused_count = 0;
    for (int i = 0; i < 500; i++) {
        transmit(stream, true, 4096);
        walk(stream);
        uint8_t message[FRAME_MOST_BYTES];
        size_t size = encode(stream, i % 2, 4096, message);
        message[random_below(&stream->random, (uint32_t)size)] ^= 1 + i % UINT8_MAX;
        refused_count += frame_decode(&stream->decoder, message, size) == FRAME_MALFORMED;
    }
    cr_expect_gt(refused_count, 0);
    free(stream);
}
