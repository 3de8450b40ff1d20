// Bit streams, most significant bit first, and the Exp-Golomb codes that frames are made of.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BITS_LONGEST_PREFIX = 30, // so that every value fits a signed 32-bit integer
    BITS_FLAG_KEYFRAME = 1,
    BITS_FLAG_LAST_PART = 2,
    BITS_OF_CELL = 16,
    BITS_OF_POSITION = 20,
    BITS_OF_HEADING = 9,
};

// The commonest have the shortest codes.
typedef enum {
    RECORD_MOVED,
    RECORD_RELABELLED,
    RECORD_ARRIVED,
    RECORD_LEFT,
    RECORD_END,
} RecordKind;

typedef struct {
    uint8_t *bytes;
    size_t size;
    uint64_t pending; // its lowest `pending_count` bits are not written yet
    unsigned pending_count;
} BitWriter;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t position;
    bool is_broken; // once set, whatever is read means nothing
} BitReader;

static inline void bits_put(BitWriter *writer, uint32_t value, unsigned count)
{
    writer->pending = (writer->pending << count) | value;
    writer->pending_count += count;
    while (writer->pending_count >= 8) {
        writer->pending_count -= 8;
        writer->bytes[writer->size++] = (uint8_t)(writer->pending >> writer->pending_count);
    }
}

static inline void bits_put_unsigned(BitWriter *writer, uint32_t value)
{
    assert(value < INT32_MAX);
    unsigned zeros = 0;
    while ((value + 1) >> (zeros + 1)) {
        zeros++;
    }
    bits_put(writer, 0, zeros);
    bits_put(writer, value + 1, zeros + 1);
}

static inline void bits_put_signed(BitWriter *writer, int32_t value)
{
    bits_put_unsigned(writer, (uint32_t)(value > 0 ? 2 * value - 1 : -2 * value));
}

static inline void bits_pad(BitWriter *writer)
{
    bits_put(writer, 0, (8 - writer->pending_count) % 8);
}

static inline uint32_t bits_get(BitReader *reader)
{
    if (reader->position / 8 >= reader->size) {
        reader->is_broken = true;
        return 1;
    }
    size_t position = reader->position++;
    return (reader->bytes[position / 8] >> (7 - position % 8)) & 1U;
}

static inline uint32_t bits_get_fixed(BitReader *reader, unsigned count)
{
    uint32_t value = 0;
    for (; count > 0; count--) {
        value = (value << 1) | bits_get(reader);
    }
    return value;
}

static inline uint32_t bits_get_unsigned(BitReader *reader)
{
    unsigned zeros = 0;
    while (!bits_get(reader)) {
        if (++zeros > BITS_LONGEST_PREFIX) {
            reader->is_broken = true;
            return 0;
        }
    }
    return (1U << zeros) + bits_get_fixed(reader, zeros) - 1;
}

static inline int32_t bits_get_signed(BitReader *reader)
{
    uint32_t code = bits_get_unsigned(reader);
    return code % 2 ? (int32_t)(code / 2 + 1) : -(int32_t)(code / 2);
}
