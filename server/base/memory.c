#include "base/memory.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *items)
{
    if (!items) {
        abort();
    }
    return items;
}

void *memory_alloc(size_t count, size_t item_size)
{
    return or_abort(calloc(count ? count : 1, item_size ? item_size : 1));
}

void *memory_resize(void *items, size_t count, size_t item_size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, item_size, &bytes)) {
        abort();
    }
    return or_abort(realloc(items, bytes ? bytes : 1));
}

char *memory_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(memory_alloc(size, 1), text, size);
}

void memory_swap(void *a, void *b, size_t size)
{
    unsigned char *left = a;
    unsigned char *right = b;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = left[i];
        left[i] = right[i];
        right[i] = byte;
    }
}

void memory_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
