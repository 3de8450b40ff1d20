#include "base/arena.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_BLOCK_BYTES = 4096,
    LARGEST_BLOCK_BYTES = 1 << 20,
};

struct ArenaBlock {
    ArenaBlock *older;
    size_t used;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static ArenaBlock *add_block(Arena *arena, size_t wanted)
{
    size_t size = arena->newest ? arena->newest->size * 2 : SMALLEST_BLOCK_BYTES;
    if (size > LARGEST_BLOCK_BYTES) {
        size = LARGEST_BLOCK_BYTES;
    }
    if (size < wanted) {
        size = wanted;
    }
    ArenaBlock *block = memory_resize(NULL, 1, sizeof *block + size);
    *block = (ArenaBlock){.older = arena->newest, .size = size};
    arena->newest = block;
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2) {
        abort();
    }
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);

    ArenaBlock *block = arena->newest;
    if (!block || block->size - block->used < size) {
        block = add_block(arena, size);
    }
    void *items = block->bytes + block->used;
    block->used += size;
    return memset(items, 0, size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_alloc(arena, count, item_size);
    return count ? memcpy(copy, items, count * item_size) : copy;
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_strdup_optional(Arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_alloc(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static void free_blocks(ArenaBlock *block)
{
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

size_t arena_weigh(const Arena *arena)
{
    size_t bytes = 0;
    for (const ArenaBlock *block = arena->newest; block; block = block->older) {
        bytes += block->size;
    }
    return bytes;
}

void arena_reset(Arena *arena)
{
    if (arena->newest) {
        free_blocks(arena->newest->older);
        arena->newest->older = NULL;
        arena->newest->used = 0;
    }
}

void arena_free(Arena *arena)
{
    free_blocks(arena->newest);
    arena->newest = NULL;
}
