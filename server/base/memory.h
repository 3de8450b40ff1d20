// Allocation that cannot return NULL. Input is bounded by stated limits before it gets here, so
// running out of memory ends the process.
#pragma once

#include "base/ids.h"

// Zeroed. Release with free().
void *memory_alloc(size_t count, size_t item_size) __attribute__((returns_nonnull));
void *memory_resize(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));
char *memory_strdup(const char *text) __attribute__((returns_nonnull));
void memory_swap(void *a, void *b, size_t size);
// Gives free pages back to the system. Left alone, each of glibc's arenas keeps the most that its
// threads have ever needed. It takes a few milliseconds.
void memory_trim(void);

#define MEMORY_SWAP(a, b) ((void)sizeof((a) == (b)), memory_swap((a), (b), sizeof *(a)))
#define MEMORY_NEW(Type, count) ((Type *)memory_alloc((count), sizeof(Type)))
