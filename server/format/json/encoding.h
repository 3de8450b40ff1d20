// From the bytes of a saved file to UTF-8, and back.
#pragma once

#include "base/text.h"

typedef struct {
    const char *name; // for iconv; NULL for UTF-8
    const char *mark;
    size_t mark_size;
} Encoding;

Encoding encoding_detect(const char *bytes, size_t size);
// Fills an empty text, and drops a byte-order mark. Returns NULL, or what is wrong at the place
// where `text` then ends. Whether UTF-8 is valid is left to the parser.
const char *encoding_decode(const char *bytes, size_t size, Text *text);
void encoding_encode(Encoding encoding, const char *text, Text *bytes);
// As encoding_decode, and makes every line end in "\n".
const char *encoding_to_utf8(const char *bytes, size_t size, Text *text);

static inline bool encoding_starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

static inline bool encoding_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}
