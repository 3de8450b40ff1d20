#include "format/json/encoding.h"

#include "base/memory.h"

#include <iconv.h>
#include <string.h>

Encoding encoding_detect(const char *bytes, size_t size)
{
    static const Encoding marked[] = {
        {NULL, "\xef\xbb\xbf", 3},       {"UTF-32LE", "\xff\xfe\0\0", 4},
        {"UTF-32BE", "\0\0\xfe\xff", 4}, {"UTF-16LE", "\xff\xfe", 2},
        {"UTF-16BE", "\xfe\xff", 2},
    };
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (size >= marked[i].mark_size && !memcmp(bytes, marked[i].mark, marked[i].mark_size)) {
            return marked[i];
        }
    }
    // JSON starts with an ASCII character, which in UTF-16 has one zero byte.
    if (size >= 2 && !bytes[0] != !bytes[1]) {
        return (Encoding){.name = bytes[0] ? "UTF-16LE" : "UTF-16BE"};
    }
    return (Encoding){0};
}

// False if it stopped short.
static bool convert(const char *to, const char *from, const char *bytes, size_t size, Text *text)
{
    enum {
        MOST_GROWTH = 4
    }; // from ASCII to UTF-32
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t room = size * MOST_GROWTH;
    char *converted = MEMORY_NEW(char, room + 1);
    char *in = (char *)bytes;
    char *out = converted;
    iconv(converter, &in, &size, &out, &room);
    iconv_close(converter);
    text_append(text, converted, (size_t)(out - converted));
    free(converted);
    return size == 0;
}

const char *encoding_decode(const char *bytes, size_t size, Text *text)
{
    Encoding encoding = encoding_detect(bytes, size);
    const char *problem = NULL;
    bytes = size ? bytes + encoding.mark_size : "";
    size -= encoding.mark_size;
    text_append(text, bytes, encoding.name ? 0 : size);
    if (encoding.name && !convert("UTF-8", encoding.name, bytes, size, text)) {
        problem = "the UTF-16 text is damaged here; save the file as UTF-8";
    }
    if (strlen(text->items) < text->count) {
        text->count = (uint32_t)strlen(text->items);
        problem = "a zero byte: this is not a text file; save it as UTF-8";
    }
    return problem;
}

void encoding_encode(Encoding encoding, const char *text, Text *bytes)
{
    text_append(bytes, encoding.mark ? encoding.mark : "", encoding.mark_size);
    if (encoding.name) {
        convert(encoding.name, "UTF-8", text, strlen(text), bytes);
    } else {
        text_append(bytes, text, strlen(text));
    }
}

const char *encoding_to_utf8(const char *bytes, size_t size, Text *text)
{
    const char *problem = encoding_decode(bytes, size, text);
    char *out = text->items;
    for (const char *at = text->items; *at; at++) {
        bool is_return = *at == '\r';
        at += is_return && at[1] == '\n';
        *out++ = is_return ? '\n' : *at;
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
    return problem;
}
