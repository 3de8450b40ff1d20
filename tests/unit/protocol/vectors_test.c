// The C codec against protocol/vectors/frames.json, which the TypeScript decoder must pass too.
#include "base/memory.h"
#include "base/text.h"
#include "frame/frame.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

enum {
    MOST_ACTORS = 8,
    FIRST_LABEL_COLUMN = 5,
};

static const char *const result_names[] = {
    [FRAME_COMPLETE] = "complete",
    [FRAME_PARTIAL] = "partial",
    [FRAME_IGNORED] = "ignored",
    [FRAME_MALFORMED] = "malformed",
};

typedef struct {
    uint8_t *bytes;
    size_t size;
} Bytes;

static const char *text_at(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static uint32_t number_at(json_t *object, const char *key)
{
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

// Allocated to the byte, so that ASan sees any read past the end.
static Bytes bytes_of(json_t *message)
{
    const char *hex = text_at(message, "hex");
    Bytes bytes = {MEMORY_NEW(uint8_t, strlen(hex) / 2), strlen(hex) / 2};
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    return bytes;
}

static int32_t column(json_t *row, size_t index)
{
    return (int32_t)json_integer_value(json_array_get(row, index));
}

static void expect_frame(const FrameDecoder *decoder, json_t *message, const char *name)
{
    json_t *rows = json_object_get(message, "actors");
    cr_expect_eq(decoder->header.epoch, number_at(message, "epoch"), "%s", name);
    cr_expect_eq(decoder->header.tick, number_at(message, "tick"), "%s", name);
    cr_assert_eq(decoder->actors.count, json_array_size(rows), "%s", name);
    for (uint32_t i = 0; i < decoder->actors.count; i++) {
        const FrameActor *actor = &decoder->actors.items[i];
        uint32_t values[FIRST_LABEL_COLUMN + FRAME_LABEL_COUNT] = {
            actor->id, actor->cell, actor->x.at_cm, actor->y.at_cm, actor->heading};
        memcpy(&values[FIRST_LABEL_COLUMN], actor->labels, sizeof actor->labels);
        for (size_t at = 0; at < COUNT_OF(values); at++) {
            cr_expect_eq(values[at], (uint32_t)column(json_array_get(rows, i), at), "%s", name);
        }
    }
}

// Takes from `actors` all up to and including those of the cell, and returns the latter.
static FrameActors take_cell(FrameActors *actors, uint16_t cell)
{
    FrameActors taken = {actors->items, 0};
    for (; actors->count > 0 && actors->items->cell <= cell; actors->items++, actors->count--) {
        taken.items += actors->items->cell < cell;
        taken.count += actors->items->cell == cell;
    }
    return taken;
}

// Encodes the frame that the decoder has just completed, which must give the same blocks.
static void expect_encoding(json_t *vector, const FrameDecoder *decoder, const Text *blocks)
{
    FrameActors now = decoder->actors;
    FrameActors before = decoder->header.is_keyframe ? (FrameActors){0} : decoder->growing;
    uint8_t encoded[FRAME_MOST_BYTES];
    size_t total = 0;
    while (now.count > 0) {
        uint16_t cell = now.items->cell;
        FrameEncoder encoder = {take_cell(&now, cell), take_cell(&before, cell)};
        while (encoder.now.count > 0) {
            total += frame_encode_block(&encoder, encoded + total,
                                        number_at(vector, "encoded_with_block_bytes"));
        }
    }
    cr_expect(total == blocks->count && memcmp(encoded, text_string(blocks), total) == 0, "%s",
              text_at(vector, "name"));
}

static void check_vector(json_t *vector)
{
    const char *name = text_at(vector, "name");
    FrameActor actors[2][MOST_ACTORS] = {0};
    FrameDecoder decoder = {number_at(vector, "actor_count"), {actors[0]}, {actors[1]}};
    cr_assert_leq(decoder.actor_count, MOST_ACTORS);

    Text blocks = {0};
    size_t index = 0;
    json_t *message = NULL;
    json_array_foreach (json_object_get(vector, "messages"), index, message) {
        Bytes bytes = bytes_of(message);
        FrameResult result = frame_decode(&decoder, bytes.bytes, bytes.size);
        cr_assert_str_eq(result_names[result], text_at(message, "result"), "%s", name);
        if (result == FRAME_COMPLETE) {
            expect_frame(&decoder, message, name);
        }
        if (json_object_get(vector, "encoded_with_block_bytes")) {
            uint8_t header[FRAME_HEADER_BYTES];
            frame_encode_header(&decoder.header, header);
            cr_expect_eq(memcmp(header, bytes.bytes, sizeof header), 0, "%s", name);
            text_append(&blocks, (char *)bytes.bytes + sizeof header, bytes.size - sizeof header);
            if (result == FRAME_COMPLETE) {
                expect_encoding(vector, &decoder, &blocks);
                blocks.count = 0;
            }
        }
        free(bytes.bytes);
    }
    ARRAY_FREE(&blocks);
}

Test(vectors, decode_and_encode_as_written)
{
    json_t *vectors = json_load_file(VECTORS_PATH, 0, NULL);
    json_t *cases = json_object_get(vectors, "cases");
    cr_assert_gt(json_array_size(cases), 0);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        check_vector(json_array_get(cases, i));
    }
    json_decref(vectors);
}
