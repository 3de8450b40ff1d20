// One byte for the scene's number of actors, and then the messages of a packed stream.
#include "expect.h"
#include "input.h"

#include "base/memory.h"
#include "frame/frame.h"

static FrameDecoder open_decoder(uint32_t count)
{
    return (FrameDecoder){count, {MEMORY_NEW(FrameActor, count)}, {MEMORY_NEW(FrameActor, count)}};
}

static void close_decoder(FrameDecoder *decoder)
{
    free(decoder->actors.items);
    free(decoder->growing.items);
}

static bool is_on_ground(FrameAxis axis)
{
    return axis.at_cm >= 0 && axis.at_cm <= FRAME_FARTHEST_CM;
}

// The decoder takes more than the encoder may be given.
static bool can_be_encoded(const FrameActor *actor)
{
    bool can =
        abs(actor->x.step_cm) <= FRAME_FARTHEST_CM && abs(actor->y.step_cm) <= FRAME_FARTHEST_CM;
    for (int label = 0; label < FRAME_LABEL_COUNT; label++) {
        can &= actor->labels[label] < 1U << 30 || actor->labels[label] == FRAME_NONE;
    }
    return can;
}

static void expect_round_trip(FrameActor actor, uint32_t actor_count)
{
    uint8_t message[FRAME_HEADER_BYTES + FRAME_FEWEST_BLOCK_BYTES];
    frame_encode_header(&(FrameHeader){.is_keyframe = true, .is_last_part = true}, message);
    size_t size = frame_encode_block(&(FrameEncoder){{&actor, 1}}, message + FRAME_HEADER_BYTES,
                                     FRAME_FEWEST_BLOCK_BYTES);
    FrameDecoder again = open_decoder(actor_count);
    EXPECT(frame_decode(&again, message, FRAME_HEADER_BYTES + size) == FRAME_COMPLETE &&
               again.actors.count == 1 && memcmp(again.actors.items, &actor, sizeof actor) == 0,
           "an actor is not the same after encoding");
    close_decoder(&again);
}

void fuzz(const Input *input)
{
    InputPart count = input_part(input, 0);
    FrameDecoder decoder = open_decoder(count.size ? (uint8_t)count.bytes[0] : 0);
    bool is_waiting = true;
    for (uint32_t i = 1; i < input->count; i++) {
        InputPart message = input->items[i];
        FrameResult result = frame_decode(&decoder, (uint8_t *)message.bytes, message.size);
        bool is_taken = result == FRAME_COMPLETE || result == FRAME_PARTIAL;
        EXPECT(!is_waiting || !is_taken || (decoder.header.is_keyframe && decoder.header.part == 0),
               "only a keyframe may follow a gap");
        is_waiting = !is_taken;
        for (uint32_t k = 0; result == FRAME_COMPLETE && k < decoder.actors.count; k++) {
            const FrameActor *actor = &decoder.actors.items[k];
            EXPECT(actor->id < decoder.actor_count && actor->heading < FRAME_FULL_TURN &&
                       is_on_ground(actor->x) && is_on_ground(actor->y),
                   "an actor is out of range");
            if (can_be_encoded(actor)) {
                expect_round_trip(*actor, decoder.actor_count);
            }
        }
    }
    close_decoder(&decoder);
}
