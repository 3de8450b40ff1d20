#include "format/map/tile_data.h"

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#define WRONG_COUNT "it does not have as many tiles as its width and height say"

enum {
    TILE_BYTES = 4,
    // A window of 32 KiB, and either header.
    ZLIB_OR_GZIP = 15 + 32,
};

typedef ARRAY(unsigned char) Bytes;

static const char *word_of(const json_t *layer, const char *key)
{
    const char *word = json_string_value(json_object_get(layer, key));
    return word ? word : "";
}

static const char *read_list(const json_t *list, IdArray *tiles)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        double id = json_number_value(item);
        if (!json_is_number(item) || id < 0 || id > UINT32_MAX) {
            return "a tile is not a whole number from 0 to 4294967295";
        }
        ARRAY_PUSH(tiles, (uint32_t)id);
    }
    return NULL;
}

static const char *read_csv(const char *text, IdArray *tiles)
{
    static const char gaps[] = ", \t\r\n";
    for (text += strspn(text, gaps); *text; text += strspn(text, gaps)) {
        char *end = NULL;
        unsigned long long id = strtoull(text, &end, 10);
        if (end == text || id > UINT32_MAX) {
            return "its CSV has something that is not a tile's number";
        }
        ARRAY_PUSH(tiles, (uint32_t)id);
        text = end;
    }
    return NULL;
}

// The size is known, so data that would unpack to more is refused without being unpacked.
static const char *unpack(const char *compression, const Bytes *packed, Bytes *bytes)
{
    if (strcmp(compression, "zstd") == 0) {
        size_t size = ZSTD_decompress(bytes->items, bytes->count, packed->items, packed->count);
        return size == bytes->count ? NULL : "its zstd data is damaged, or " WRONG_COUNT;
    }
    if (strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        return "its compression is none of zlib, gzip and zstd";
    }
    z_stream stream = {packed->items, packed->count, .next_out = bytes->items, bytes->count};
    bool is_whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                    inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole ? NULL : "its compressed data is damaged, or " WRONG_COUNT;
}

static const char *read_base64(const char *text, const char *compression, uint32_t count,
                               IdArray *tiles)
{
    Bytes packed = {0};
    Bytes unpacked = {0};
    ARRAY_RESIZE(&packed, (uint32_t)strlen(text));
    size_t size = 0;
    bool is_base64 = sodium_base642bin(packed.items, packed.count, text, packed.count, " \t\r\n",
                                       &size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    packed.count = (uint32_t)size;
    const char *problem = is_base64 ? NULL : "its base64 is damaged";
    if (is_base64 && compression[0]) {
        ARRAY_RESIZE(&unpacked, count * TILE_BYTES);
        problem = unpack(compression, &packed, &unpacked);
    }
    const Bytes *bytes = compression[0] ? &unpacked : &packed;
    for (uint32_t at = 0; !problem && at + TILE_BYTES <= bytes->count; at += TILE_BYTES) {
        const unsigned char *id = &bytes->items[at];
        ARRAY_PUSH(tiles,
                   id[0] | (uint32_t)id[1] << 8 | (uint32_t)id[2] << 16 | (uint32_t)id[3] << 24);
    }
    ARRAY_FREE(&packed);
    ARRAY_FREE(&unpacked);
    return problem;
}

const char *tile_data_read(const json_t *layer, const json_t *block, uint32_t count, IdArray *tiles)
{
    const json_t *data = json_object_get(block, "data");
    const json_t *elements = json_object_get(block, "tiles");
    const char *encoding = word_of(layer, "encoding");
    const char *problem = NULL;
    tiles->count = 0;
    if (elements || !json_is_string(data)) {
        problem = read_list(elements ? elements : data, tiles);
    } else if (strcmp(encoding, "base64") == 0) {
        problem = read_base64(json_string_value(data), word_of(layer, "compression"), count, tiles);
    } else if (strcmp(encoding, "csv") == 0 || !encoding[0]) {
        problem = read_csv(json_string_value(data), tiles);
    } else {
        problem = "its encoding is neither csv nor base64";
    }
    return problem || tiles->count == count ? problem : WRONG_COUNT;
}
