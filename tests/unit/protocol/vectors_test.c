// The C codec against protocol/vectors/frames.json, which the TypeScript decoder must pass too.
#include "base/memory.h"
#include "frame/frame.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

enum {
    MOST_ACTORS = 8,
    FIRST_LABEL_COLUMN = 3,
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

static void expect_frame(const Frame *frame, json_t *message, const char *name)
{
    cr_expect_eq(frame->epoch, number_at(message, "epoch"), "%s", name);
    cr_expect_eq(frame->tick, number_at(message, "tick"), "%s", name);
    for (uint32_t id = 0; id < frame->actor_count; id++) {
        json_t *row = json_array_get(json_object_get(message, "actors"), id);
        const FrameActor *actor = &frame->actors[id];
        cr_expect_eq(actor->x.at_cm, column(row, 0), "%s", name);
        cr_expect_eq(actor->y.at_cm, column(row, 1), "%s", name);
        cr_expect_eq(actor->heading, column(row, 2), "%s", name);
        for (size_t label = 0; label < FRAME_LABEL_COUNT; label++) {
            cr_expect_eq(actor->labels[label], (uint32_t)column(row, FIRST_LABEL_COLUMN + label),
                         "%s", name);
        }
    }
}

// Encodes the frame that the decoder now holds, which must give the messages from `first` on.
static void expect_encoding(json_t *vector, size_t first, const FrameDecoder *decoder,
                            const Frame *before)
{
    FrameEncoder encoder = {&decoder->frame, decoder->previous.is_keyframe ? NULL : before};
    uint8_t part[FRAME_MOST_BYTES];
    size_t size = 0;
    while ((size = frame_encode(&encoder, part, number_at(vector, "encoded_with_capacity"))) > 0) {
        Bytes wanted = bytes_of(json_array_get(json_object_get(vector, "messages"), first++));
        cr_expect(size == wanted.size && memcmp(part, wanted.bytes, size) == 0, "%s",
                  text_at(vector, "name"));
        free(wanted.bytes);
    }
}

static void check_vector(json_t *vector)
{
    const char *name = text_at(vector, "name");
    FrameActor actors[MOST_ACTORS] = {0};
    FrameActor earlier[MOST_ACTORS] = {0};
    FrameDecoder decoder = {{.actors = actors, .actor_count = number_at(vector, "actor_count")}};
    cr_assert_leq(decoder.frame.actor_count, MOST_ACTORS);

    size_t index = 0;
    json_t *message = NULL;
    json_array_foreach (json_object_get(vector, "messages"), index, message) {
        Bytes bytes = bytes_of(message);
        FrameResult result = frame_decode(&decoder, bytes.bytes, bytes.size);
        free(bytes.bytes);
        cr_assert_str_eq(result_names[result], text_at(message, "result"), "%s", name);
        if (result != FRAME_COMPLETE) {
            continue;
        }
        expect_frame(&decoder.frame, message, name);
        if (json_object_get(vector, "encoded_with_capacity")) {
            Frame before = {.actors = earlier, .actor_count = decoder.frame.actor_count};
            expect_encoding(vector, index - decoder.previous.part, &decoder, &before);
        }
        memcpy(earlier, actors, sizeof earlier);
    }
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
