// A string built piece by piece. All zeroes is an empty one.
#pragma once

#include "base/array.h"

#include <stdarg.h>

// `count` leaves out the terminator.
typedef ARRAY(char) Text;

void text_append(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// Valid until the text changes.
static inline const char *text_string(const Text *text)
{
    return text->count ? text->items : "";
}
