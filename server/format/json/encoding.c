#include "format/json/encoding.h"

#include "base/memory.h"

#include <iconv.h>
#include <string.h>

typedef struct {
    const char *name; // for iconv; NULL for UTF-8
    const char *mark;
    size_t mark_size;
} Encoding;

static Encoding detect(const char *bytes, size_t size)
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

static const char *append_lines(const char *bytes, size_t size, Text *text)
{
    size_t length = size ? strnlen(bytes, size) : 0;
    ARRAY_RESIZE(text, (uint32_t)length + 1);
    text->count = 0;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\r') {
            text->items[text->count++] = '\n';
        } else if (bytes[i] != '\n' || i == 0 || bytes[i - 1] != '\r') {
            text->items[text->count++] = bytes[i];
        }
    }
    return length < size ? "a zero byte: this is not a text file; save it as JSON in UTF-8" : NULL;
}

static const char *convert(const char *from, const char *bytes, size_t size, Text *text)
{
    iconv_t converter = iconv_open("UTF-8", from);
    if ((intptr_t)converter == -1) {
        append_lines(bytes, 0, text);
        return "this system cannot read the file's encoding; save it as UTF-8";
    }
    size_t room = size * 2;
    char *converted = MEMORY_NEW(char, room + 1);
    char *in = (char *)bytes;
    char *out = converted;
    iconv(converter, &in, &size, &out, &room);
    iconv_close(converter);
    const char *problem = append_lines(converted, (size_t)(out - converted), text);
    free(converted);
    return size && !problem ? "the UTF-16 text is damaged here; save the file as UTF-8" : problem;
}

const char *encoding_to_utf8(const char *bytes, size_t size, Text *text)
{
    Encoding encoding = detect(bytes, size);
    if (encoding.mark_size) {
        bytes += encoding.mark_size;
        size -= encoding.mark_size;
    }
    return encoding.name ? convert(encoding.name, bytes, size, text)
                         : append_lines(bytes, size, text);
}
