#include "base/memory.h"
#include "base/random.h"
#include "base/ticks.h"
#include "base/vec2.h"
#include "frame/frame.h"

#include <criterion/criterion.h>
#include <string.h>

#define WALKING_MPS 1.34f

// Walkers who drift about, an encoder's view of them and a decoder's.
typedef struct {
    Random random;
    Vec2 *positions;
    float *headings;
    Frame frame;
    Frame before;
    FrameDecoder decoder;
} Stream;

static Frame blank_frame(uint32_t count)
{
    return (Frame){.actors = MEMORY_NEW(FrameActor, count), .actor_count = count};
}

static void walk(Stream *stream)
{
    Frame older = stream->before;
    stream->before = stream->frame;
    stream->frame = older;
    stream->frame.tick = stream->before.tick + 1;
    for (uint32_t id = 0; id < stream->frame.actor_count; id++) {
        stream->headings[id] += (float)random_between(&stream->random, -4, 4);
        Vec2 at = vec2_along(stream->positions[id], vec2_from_heading(stream->headings[id]),
                             WALKING_MPS * TICK_SECONDS);
        stream->positions[id] = at;
        stream->frame.actors[id] = frame_actor_at(at.x, at.y, stream->headings[id]);
        stream->frame.actors[id].labels[FRAME_CLIP] = (stream->frame.tick + id) / 100;
    }
    frame_follow(&stream->frame, &stream->before);
}

static Stream stream_create(uint32_t count)
{
    Stream stream = {
        .random = random_stream(1, "frames", "walk"),
        .positions = MEMORY_NEW(Vec2, count),
        .headings = MEMORY_NEW(float, count),
        .frame = blank_frame(count),
        .before = blank_frame(count),
        .decoder.frame = blank_frame(count),
    };
    for (uint32_t id = 0; id < count; id++) {
        stream.positions[id].x = (float)random_between(&stream.random, 0, 4096);
        stream.positions[id].y = (float)random_between(&stream.random, 0, 4096);
        stream.headings[id] = (float)random_between(&stream.random, 0, 360);
    }
    walk(&stream);
    walk(&stream);
    return stream;
}

static void stream_free(Stream *stream)
{
    free(stream->positions);
    free(stream->headings);
    free(stream->frame.actors);
    free(stream->before.actors);
    free(stream->decoder.frame.actors);
}

// Checks that the frame arrives whole, and returns its size in bytes.
static size_t transmit(Stream *stream, bool is_keyframe)
{
    FrameEncoder encoder = {&stream->frame, is_keyframe ? NULL : &stream->before};
    uint8_t part[FRAME_MOST_BYTES];
    size_t total = 0;
    size_t size = 0;
    while ((size = frame_encode(&encoder, part, sizeof part)) > 0) {
        cr_assert_eq(frame_decode(&stream->decoder, part, size),
                     encoder.written.is_last_part ? FRAME_COMPLETE : FRAME_PARTIAL);
        total += size;
    }
    cr_assert_eq(stream->decoder.frame.tick, stream->frame.tick);
    cr_assert_eq(memcmp(stream->decoder.frame.actors, stream->frame.actors,
                        stream->frame.actor_count * sizeof(FrameActor)),
                 0);
    return total;
}

Test(frame, walkers_cost_under_two_bytes_and_never_drift)
{
    enum {
        WALKERS = 300,
        FRAMES = 400
    };
    Stream stream = stream_create(WALKERS);
    transmit(&stream, true);
    size_t total = 0;
    for (int i = 0; i < FRAMES; i++) {
        walk(&stream);
        total += transmit(&stream, false);
    }
    cr_expect_lt(total, 2 * WALKERS * FRAMES);
    for (uint32_t id = 0; id < WALKERS; id++) {
        const FrameActor *actor = &stream.decoder.frame.actors[id];
        cr_expect_float_eq(actor->x.at_cm / 100.0, stream.positions[id].x, 0.00501);
        cr_expect_float_eq(actor->y.at_cm / 100.0, stream.positions[id].y, 0.00501);
    }
    stream_free(&stream);
}

Test(frame, a_large_crowd_comes_in_parts)
{
    Stream stream = stream_create(60000);
    cr_expect_gt(transmit(&stream, true), FRAME_MOST_BYTES);
    walk(&stream);
    cr_expect_gt(transmit(&stream, false), FRAME_MOST_BYTES);
    stream_free(&stream);
}

Test(frame, poses_are_brought_into_range)
{
    FrameActor actor = frame_actor_at(1e30f, -1e30f, 359.7f);
    cr_expect_eq(actor.x.at_cm, FRAME_FARTHEST_CM);
    cr_expect_eq(actor.y.at_cm, -FRAME_FARTHEST_CM);
    cr_expect_eq(actor.heading, 0);
    cr_expect_eq(frame_actor_at(0, 0, -90).heading, 270);
}

Test(frame, a_keyframe_mends_whatever_damage_did)
{
    Stream stream = stream_create(20);
    uint32_t refused_count = 0;
    for (int i = 0; i < 2000; i++) {
        transmit(&stream, true);
        walk(&stream);
        FrameEncoder encoder = {&stream.frame, i % 2 ? &stream.before : NULL};
        uint8_t part[FRAME_MOST_BYTES];
        size_t size = frame_encode(&encoder, part, sizeof part);
        part[random_below(&stream.random, (uint32_t)size)] = (uint8_t)random_next(&stream.random);
        refused_count += frame_decode(&stream.decoder, part, size) == FRAME_MALFORMED;
    }
    cr_expect_gt(refused_count, 0);
    stream_free(&stream);
}
