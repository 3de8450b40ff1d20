// A string built piece by piece. All zeroes is an empty one.
#pragma once

#include "base/array.h"

#include <stdarg.h>

// `count` leaves out the terminator.
typedef ARRAY(char) Text;

void text_append(Text *text, const char *bytes, size_t length);
// Escapes control characters, so that a name can neither break a line nor steer a terminal.
void text_append_escaped(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// Valid until the text changes.
static inline const char *text_string(const Text *text)
{
    return text->count ? text->items : "";
}

// A text can also be a pool of strings, each with its terminator and known by its offset, as
// state without pointers needs. NULL and NONE stand for each other.
uint32_t text_pool_add(Text *pool, const char *string);

static inline const char *text_pool_get(const Text *pool, uint32_t offset)
{
    return offset == NONE ? NULL : pool->items + offset;
}

// Fills the whole buffer, and cuts a long string between UTF-8 characters.
void text_copy_fitting(char *buffer, size_t size, const char *string);
