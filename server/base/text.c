#include "base/text.h"

#include <stdio.h>
#include <string.h>

// Makes room for `length` more bytes and a terminator, and returns where they go.
static char *extend(Text *text, size_t length)
{
    assert(length < UINT32_MAX - text->count);
    uint32_t start = text->count;
    ARRAY_RESIZE(text, start + (uint32_t)length + 1);
    text->count--;
    return text->items + start;
}

void text_append(Text *text, const char *bytes, size_t length)
{
    memcpy(extend(text, length), bytes, length);
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    vsnprintf(extend(text, length), length + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}
