#include "format/json/scanner.h"

#include "format/json/encoding.h"

#include <string.h>

enum {
    RULER_STEP_BYTES = 4096,
    UNICODE_ESCAPE_BYTES = 6, // \uXXXX
};

uint32_t scanner_skip_string(const char *text, uint32_t quote)
{
    uint32_t at = quote + 1;
    while (text[at] && text[at] != '"' && text[at] != '\n') {
        at += text[at] == '\\' && text[at + 1] ? 2 : 1;
    }
    return at + (text[at] == '"');
}

const char *scanner_skip_comment(const char *at)
{
    if (at[1] == '/') {
        return at + strcspn(at, "\r\n");
    }
    for (at += 2; *at; at++) {
        if (at[0] == '*' && at[1] == '/') {
            return at + 2;
        }
    }
    return NULL;
}

static char *write_blanks(char *out, const char *from, const char *end)
{
    for (; from < end; from++) {
        if (encoding_starts_character(*from)) {
            *out++ = *from == '\n' ? '\n' : ' ';
        }
    }
    return out;
}

typedef struct {
    char *last;    // the last thing written, if that is a comma after a value
    char previous; // the start of the last token
} Commas;

// Before a token that starts with `next` is written to `out`.
static void drop_trailing_comma(Commas *commas, char next, char *out)
{
    if (next == ' ' || next == '\t' || next == '\n') {
        return;
    }
    if (commas->last && (next == ']' || next == '}')) {
        *commas->last = ' ';
    }
    commas->last = next == ',' && !strchr("[{,:", commas->previous) ? out : NULL;
    commas->previous = next;
}

uint32_t scanner_make_strict(char *text)
{
    char *out = text;
    Commas commas = {.previous = ','};
    for (const char *at = text; *at;) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            const char *end = scanner_skip_comment(at);
            if (!end) {
                *out = '\0';
                return (uint32_t)(out - text);
            }
            out = write_blanks(out, at, end);
            at = end;
            continue;
        }
        drop_trailing_comma(&commas, *at, out);
        for (const char *end = at + (*at == '"' ? scanner_skip_string(at, 0) : 1); at < end;) {
            *out++ = *at++;
        }
    }
    *out = '\0';
    return NONE;
}

// Passes a string, or else one byte.
static uint32_t skip_token(const char *text, uint32_t at)
{
    return text[at] == '"' ? scanner_skip_string(text, at) : at + 1;
}

uint32_t scanner_find_close(const char *text, uint32_t open)
{
    uint32_t at = open;
    for (uint32_t depth = 0; text[at]; at = skip_token(text, at)) {
        depth += text[at] == '[' || text[at] == '{';
        if ((text[at] == ']' || text[at] == '}') && --depth == 0) {
            break;
        }
    }
    return at;
}

// How many bytes of UTF-8 an escape stands for; two for each half of a surrogate pair.
static uint32_t unicode_escape_size(const char *escape)
{
    char digits[] = {escape[2], escape[3], escape[4], escape[5], '\0'};
    unsigned long unit = strtoul(digits, NULL, 16);
    if (unit < 0x80) {
        return 1;
    }
    return unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 2 : 3;
}

uint32_t scanner_find_in_string(const char *text, uint32_t quote, uint32_t offset)
{
    uint32_t at = quote + 1;
    for (uint32_t passed = 0; passed < offset && text[at] != '"';) {
        if (text[at] == '\\' && text[at + 1] == 'u') {
            passed += unicode_escape_size(text + at);
            at += UNICODE_ESCAPE_BYTES;
        } else {
            passed++;
            at += text[at] == '\\' ? 2 : 1;
        }
    }
    return at;
}

static Position advance(Position position, const char *text, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++) {
        if (text[i] == '\n') {
            position = (Position){position.line + 1, 1};
        } else {
            position.column += encoding_starts_character(text[i]);
        }
    }
    return position;
}

Ruler ruler_make(const char *text, uint32_t first_line)
{
    Ruler ruler = {.text = text};
    ARRAY_PUSH(&ruler.marks, (Position){first_line, 1});
    return ruler;
}

Position ruler_find(Ruler *ruler, uint32_t offset)
{
    uint32_t mark = offset / RULER_STEP_BYTES;
    while (ruler->marks.count <= mark) {
        size_t last = ruler->marks.count - 1;
        Position next = advance(ruler->marks.items[last], ruler->text + last * RULER_STEP_BYTES,
                                RULER_STEP_BYTES);
        ARRAY_PUSH(&ruler->marks, next);
    }
    uint32_t rest = offset % RULER_STEP_BYTES;
    return advance(ruler->marks.items[mark], ruler->text + offset - rest, rest);
}

void ruler_free(Ruler *ruler)
{
    ARRAY_FREE(&ruler->marks);
}
