// Many allocations with one lifetime. All zeroes is an empty arena.
#pragma once

#include "base/ids.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
} Arena;

// Zeroed, and aligned for any type.
void *arena_alloc(Arena *arena, size_t count, size_t item_size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size)
    __attribute__((returns_nonnull));
char *arena_strdup(Arena *arena, const char *text) __attribute__((returns_nonnull));
// NULL for NULL.
char *arena_strdup_optional(Arena *arena, const char *text);
char *arena_strndup(Arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

// The memory that it holds.
size_t arena_weigh(const Arena *arena);
// Forgets every allocation but keeps one block, so that a steady user stops calling malloc.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
// The items of an ARRAY.
#define ARENA_COPY_ITEMS(arena, array) \
    arena_copy((arena), (array)->items, (array)->count, sizeof *(array)->items)
