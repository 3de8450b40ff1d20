#include "format/take/chunk.h"

#include "base/memory.h"

#include <inttypes.h>
#include <zlib.h>

#define MAGIC "WLKNTAKE"

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    WORD_BYTES = 4,
};

// The words of a chunk's head.
enum {
    HEAD_TAG,
    HEAD_FIRST,
    HEAD_LAST,
    HEAD_UNPACKED,
    HEAD_PACKED,
    HEAD_CHECK, // so that all of them, in exclusive or, give 0
    HEAD_WORDS,
};

static const char *const tags[CHUNK_UNKNOWN] = {
    [CHUNK_SCENE] = "SCEN", [CHUNK_NEWS] = "NEWS",  [CHUNK_FRAMES] = "FRAM",
    [CHUNK_TRACE] = "TRAC", [CHUNK_FACTS] = "FACT", [CHUNK_NOTES] = "NOTE",
};

static void put_word(Text *out, uint32_t word)
{
    const uint8_t bytes[WORD_BYTES] = {(uint8_t)(word >> 24), (uint8_t)(word >> 16),
                                       (uint8_t)(word >> 8), (uint8_t)word};
    text_append(out, (const char *)bytes, sizeof bytes);
}

static uint32_t word_at(const void *place)
{
    const uint8_t *bytes = place;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

void chunk_write_prologue(Text *out)
{
    text_append(out, MAGIC, MAGIC_BYTES);
    put_word(out, TAKE_VERSION);
}

void chunk_write(Text *out, ChunkKind kind, TickSpan ticks, const Text *content)
{
    uLongf size = compressBound(content->count);
    Bytef *packed = MEMORY_NEW(Bytef, size);
    // With that much room, zlib fails only for want of memory.
    if (compress(packed, &size, bytes_of(content).start, content->count) != Z_OK) {
        abort();
    }
    const uint32_t head[HEAD_CHECK] = {word_at(tags[kind]), ticks.first, ticks.last, content->count,
                                       (uint32_t)size};
    uint32_t check = 0;
    for (size_t i = 0; i < COUNT_OF(head); i++) {
        put_word(out, head[i]);
        check ^= head[i];
    }
    put_word(out, check);
    text_append(out, (const char *)packed, size);
    free(packed);
}

void chunk_add_part(Text *content, Bytes part)
{
    put_word(content, (uint32_t)part.size);
    text_append(content, (const char *)part.start, part.size);
}

bool chunk_damaged(Text *why, const char *what)
{
    text_printf(why, "the take is damaged: %s", what);
    return false;
}

static bool cut(Bytes *rest, size_t size, Bytes *front, Text *why)
{
    if (rest->size < size) {
        text_printf(why, "the take is cut off: its end is missing");
        return false;
    }
    *front = (Bytes){rest->start, size};
    *rest = (Bytes){rest->start + size, rest->size - size};
    return true;
}

bool chunk_read_prologue(Bytes *rest, Text *why)
{
    if (rest->size < MAGIC_BYTES || memcmp(rest->start, MAGIC, MAGIC_BYTES) != 0) {
        text_printf(why, "this is not a Walkon take");
        return false;
    }
    Bytes prologue;
    if (!cut(rest, TAKE_PROLOGUE_BYTES, &prologue, why)) {
        return false;
    }
    uint32_t version = word_at(prologue.start + MAGIC_BYTES);
    if (version > TAKE_VERSION) {
        text_printf(why,
                    "a newer Walkon has written this take (its format is version %u, and this one "
                    "reads up to %d); update Walkon",
                    version, TAKE_VERSION);
        return false;
    }
    return version > 0 || chunk_damaged(why, "its version is 0");
}

static ChunkKind kind_of(uint32_t tag)
{
    ChunkKind kind = CHUNK_SCENE;
    while (kind < CHUNK_UNKNOWN && word_at(tags[kind]) != tag) {
        kind++;
    }
    return kind;
}

bool chunk_read(Bytes *rest, Chunk *chunk, Text *why)
{
    Bytes bytes;
    if (!cut(rest, (size_t)HEAD_WORDS * WORD_BYTES, &bytes, why)) {
        return false;
    }
    uint32_t head[HEAD_WORDS];
    uint32_t check = 0;
    for (size_t i = 0; i < HEAD_WORDS; i++) {
        head[i] = word_at(bytes.start + i * WORD_BYTES);
        check ^= head[i];
    }
    if (check != 0 || head[HEAD_FIRST] > head[HEAD_LAST]) {
        return chunk_damaged(why, "the head of a chunk is unreadable");
    }
    if (head[HEAD_UNPACKED] > LIMIT_CHUNK_BYTES) {
        chunk_damaged(why, "a chunk is over the limit");
        text_printf(why, " of %d MiB", LIMIT_CHUNK_BYTES >> 20);
        return false;
    }
    *chunk =
        (Chunk){kind_of(head[HEAD_TAG]), {head[HEAD_FIRST], head[HEAD_LAST]}, head[HEAD_UNPACKED]};
    return cut(rest, head[HEAD_PACKED], &chunk->packed, why);
}

bool chunk_read_part(Bytes *rest, Bytes *part, Text *why)
{
    if (rest->size < WORD_BYTES || word_at(rest->start) > rest->size - WORD_BYTES) {
        return chunk_damaged(why, "a frame is missing");
    }
    Bytes size;
    return cut(rest, WORD_BYTES, &size, why) && cut(rest, word_at(size.start), part, why);
}

// zlib packs "{}," a thousandfold, so a small file could otherwise hold seconds of reading.
static bool check_values(const Chunk *chunk, const Text *content, Text *why)
{
    uint64_t most = LIMIT_CHUNK_VALUES + (uint64_t)LIMIT_CHUNK_VALUES_PER_BYTE * chunk->packed.size;
    bool has_lines = chunk->kind == CHUNK_NEWS || chunk->kind == CHUNK_TRACE;
    uint64_t count = 0;
    for (uint32_t i = 0; i < content->count && count <= most; i++) {
        char byte = content->items[i];
        count = has_lines && byte == '\n' ? 0 : count + (byte == ',' || byte == '[' || byte == '{');
    }
    if (count > most) {
        chunk_damaged(why, "a chunk is over the limit");
        text_printf(why, " of %" PRIu64 " values for its size", most);
    }
    return count <= most;
}

bool chunk_unpack(const Chunk *chunk, Text *content, Text *why)
{
    content->count = 0;
    ARRAY_RESERVE(content, chunk->unpacked_size + 1);
    uLongf size = chunk->unpacked_size;
    if (uncompress((Bytef *)content->items, &size, chunk->packed.start, chunk->packed.size) !=
            Z_OK ||
        size != chunk->unpacked_size) {
        return chunk_damaged(why, "a chunk does not unpack");
    }
    content->count = chunk->unpacked_size;
    content->items[content->count] = '\0';
    return chunk->kind == CHUNK_FRAMES || check_values(chunk, content, why);
}
