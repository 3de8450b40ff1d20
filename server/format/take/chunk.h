// The container of a take: a prologue, and then chunks that zlib has packed. protocol/take.md
// describes it.
#pragma once

#include "base/text.h"

enum {
    TAKE_VERSION = 1,
    TAKE_PROLOGUE_BYTES = 12,
    LIMIT_CHUNK_BYTES = 1 << 28, // unpacked
    // Of JSON, in one line: so many, and so many more for each byte of the packed chunk.
    LIMIT_CHUNK_VALUES = 2000000,
    LIMIT_CHUNK_VALUES_PER_BYTE = 16,
};

typedef enum {
    CHUNK_SCENE,
    CHUNK_NEWS,
    CHUNK_FRAMES,
    CHUNK_TRACE,
    CHUNK_FACTS,
    CHUNK_NOTES,   // the last of every take
    CHUNK_UNKNOWN, // a later addition, which readers pass over
} ChunkKind;

// Both ends are included.
typedef struct {
    uint32_t first;
    uint32_t last;
} TickSpan;

// Bytes that are someone else's.
typedef struct {
    const uint8_t *start;
    size_t size;
} Bytes;

typedef struct {
    ChunkKind kind;
    TickSpan ticks;
    uint32_t unpacked_size;
    Bytes packed;
} Chunk;

void chunk_write_prologue(Text *out);
void chunk_write(Text *out, ChunkKind kind, TickSpan ticks, const Text *content);
// A packed frame's part, as a chunk of frames holds it.
void chunk_add_part(Text *content, Bytes part);

// These take from the front of `rest`. False, with the reason, if what is there is unfit.
bool chunk_read_prologue(Bytes *rest, Text *why);
bool chunk_read(Bytes *rest, Chunk *chunk, Text *why);
bool chunk_read_part(Bytes *rest, Bytes *part, Text *why);
// Replaces `content`.
bool chunk_unpack(const Chunk *chunk, Text *content, Text *why);
// Always false.
bool chunk_damaged(Text *why, const char *what);

static inline Bytes bytes_of(const Text *text)
{
    return (Bytes){(const uint8_t *)text_string(text), text->count};
}
