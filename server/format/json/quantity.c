#include "format/json/quantity.h"

#include "format/json/encoding.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER_BYTES = 400,
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S,
};

typedef struct {
    const char *name;
    Unit unit;
    // Apart, because 0.001 is not exact: `2000ms` must be the same number as `2s`.
    double times;
    double over;
} UnitName;

static const UnitName unit_names[] = {
    {"ms", UNIT_SECONDS, 1, 1000},
    {"s", UNIT_SECONDS, 1, 1},
    {"sec", UNIT_SECONDS, 1, 1},
    {"second", UNIT_SECONDS, 1, 1},
    {"seconds", UNIT_SECONDS, 1, 1},
    {"min", UNIT_SECONDS, MINUTE_S, 1},
    {"minute", UNIT_SECONDS, MINUTE_S, 1},
    {"minutes", UNIT_SECONDS, MINUTE_S, 1},
    {"h", UNIT_SECONDS, HOUR_S, 1},
    {"cm", UNIT_METRES, 1, 100},
    {"m", UNIT_METRES, 1, 1},
};

bool quantity_is_word_byte(char byte)
{
    return encoding_is_digit(byte) || (byte >= 'a' && byte <= 'z') ||
           (byte >= 'A' && byte <= 'Z') || byte == '_' || (unsigned char)byte >= 0x80;
}

static const char *skip_digits(const char *at)
{
    return at + strspn(at, "0123456789");
}

// strtod alone would take `inf`, `0x1`, and the first dot of `1..2`.
static const char *skip_number(const char *text)
{
    const char *first = text + (*text == '-' || *text == '+');
    const char *at = skip_digits(first);
    if (at[0] == '.' && encoding_is_digit(at[1])) {
        at = skip_digits(at + 1);
    }
    if (at == first) {
        return text;
    }
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        at = encoding_is_digit(*exponent) ? skip_digits(exponent) : at;
    }
    return at;
}

static size_t scan_clock(const char *text, Quantity *quantity)
{
    const char *at = skip_digits(text);
    if (at == text || at > text + 2 || *at != ':') {
        return 0;
    }
    long seconds = strtol(text, NULL, 10) * HOUR_S;
    for (long scale = MINUTE_S; scale && *at == ':'; scale /= MINUTE_S, at += strlen(":00")) {
        if (skip_digits(at + 1) != at + strlen(":00") || at[1] > '5') {
            return 0;
        }
        seconds += strtol(at + 1, NULL, 10) * scale;
    }
    *quantity = (Quantity){(double)seconds, UNIT_CLOCK};
    return seconds <= DAY_S ? (size_t)(at - text) : 0;
}

// Returns the end of the unit, or `at` if none follows.
static const char *scan_unit(const char *at, Quantity *quantity)
{
    const char *word = at + strspn(at, " ");
    const char *end = word;
    while (quantity_is_word_byte(*end)) {
        end++;
    }
    // In `2 m.mood` and `2 s=1`, the word is a name.
    if (word != at && (*end == '=' || (end[0] == '.' && end[1] != '.'))) {
        return at;
    }
    size_t length = (size_t)(end - word);
    for (const UnitName *name = unit_names; name < unit_names + COUNT_OF(unit_names); name++) {
        if (strlen(name->name) == length && memcmp(name->name, word, length) == 0) {
            *quantity = (Quantity){quantity->number * name->times / name->over, name->unit};
            return end;
        }
    }
    return at;
}

size_t quantity_scan(const char *text, Quantity *quantity)
{
    size_t length = scan_clock(text, quantity);
    if (length) {
        return length;
    }
    length = (size_t)(skip_number(text) - text);
    if (length == 0 || length > LONGEST_NUMBER_BYTES) {
        return 0;
    }
    char digits[LONGEST_NUMBER_BYTES + 1] = {0};
    memcpy(digits, text, length);
    *quantity = (Quantity){strtod(digits, NULL), UNIT_NONE};
    const char *end = scan_unit(text + length, quantity);
    return quantity_is_word_byte(*end) ? 0 : (size_t)(end - text);
}
