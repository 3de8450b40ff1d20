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
    // Mostly it fits in the room that there is, and is formatted only once.
    size_t room = text->capacity - text->count;
    va_list first_try;
    va_copy(first_try, arguments);
    size_t length =
        (size_t)vsnprintf(room ? text->items + text->count : NULL, room, format, first_try);
    va_end(first_try);
    if (length < room) {
        text->count += (uint32_t)length;
    } else {
        vsnprintf(extend(text, length), length + 1, format, arguments);
    }
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

uint32_t text_pool_add(Text *pool, const char *string)
{
    if (!string) {
        return NONE;
    }
    uint32_t offset = pool->count;
    text_append(pool, string, strlen(string) + 1);
    return offset;
}

void text_copy_fitting(char *buffer, size_t size, const char *string)
{
    size_t length = strnlen(string, size - 1);
    while (length > 0 && ((unsigned char)string[length] & 0xc0) == 0x80) {
        length--;
    }
    memset(buffer, 0, size);
    memcpy(buffer, string, length);
}

void text_append_escaped(Text *text, const char *string)
{
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        bool is_c1_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        at += is_c1_control;
        if (is_c1_control || *at < ' ' || *at == 0x7f) {
            text_printf(text, "\\u%04x", *at);
        } else {
            text_append(text, (const char *)at, 1);
        }
    }
}
