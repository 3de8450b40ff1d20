// From the bytes of a saved file to UTF-8.
#pragma once

#include "base/text.h"

// Drops a byte-order mark and makes every line end in "\n". Returns NULL, or what is wrong at the
// place where `text` then ends. Whether UTF-8 is valid is left to the parser.
const char *encoding_to_utf8(const char *bytes, size_t size, Text *text);

static inline bool encoding_starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

static inline bool encoding_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}
