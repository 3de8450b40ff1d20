#include "net/bus/letter.h"

#include <limits.h>

enum {
    DIGIT_BITS = 7,
    MORE_DIGITS = 1 << DIGIT_BITS,
    MOST_DIGITS = 10,
};

Text letter_begin(LetterKind kind, uint64_t first_field)
{
    Text letter = {0};
    letter_put(&letter, kind);
    letter_put(&letter, first_field);
    return letter;
}

void letter_put(Text *letter, uint64_t number)
{
    ARRAY_RESERVE(letter, letter->count + MOST_DIGITS);
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS) {
        letter->items[letter->count++] = (char)(number | MORE_DIGITS);
    }
    letter->items[letter->count++] = (char)number;
}

void letter_put_word(Text *letter, uint32_t word)
{
    ARRAY_RESERVE(letter, letter->count + sizeof word);
    char *bytes = letter->items + letter->count;
    letter->count += sizeof word;
    for (size_t i = 0; i < sizeof word; i++) {
        bytes[i] = (char)(word >> (CHAR_BIT * i));
    }
}

void letter_put_float(Text *letter, float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    letter_put_word(letter, bits);
}

void letter_put_bytes(Text *letter, const void *bytes, size_t size)
{
    letter_put(letter, size);
    if (size > 0) {
        text_append(letter, bytes, size);
    }
}

void letter_put_string(Text *letter, const char *string)
{
    string = string ? string : "";
    letter_put_bytes(letter, string, strlen(string) + 1);
}

Unread letter_unread(const Text *letter)
{
    return (Unread){text_string(letter), letter->count};
}

Unread letter_cut(Unread *letter, size_t most_size)
{
    Unread front = {letter->at, most_size < letter->size ? most_size : letter->size};
    letter->at += front.size;
    letter->size -= front.size;
    return front;
}

bool letter_check(Unread *letter, bool condition)
{
    if (!condition) {
        *letter = (Unread){"", 0, true};
    }
    return !letter->is_spoilt;
}

uint64_t letter_get(Unread *letter)
{
    uint64_t number = 0;
    for (int count = 0; letter_check(letter, letter->size > 0 && count < MOST_DIGITS); count++) {
        uint8_t digit = (uint8_t)*letter->at++;
        letter->size--;
        number |= (uint64_t)(digit % MORE_DIGITS) << (count * DIGIT_BITS);
        if (digit < MORE_DIGITS) {
            return number;
        }
    }
    return 0;
}

uint32_t letter_get_below(Unread *letter, uint32_t bound)
{
    uint64_t number = letter_get(letter);
    return letter_check(letter, number < bound) ? (uint32_t)number : 0;
}

uint32_t letter_get_count(Unread *letter)
{
    uint32_t count = letter_get_below(letter, NONE);
    return letter_check(letter, count <= letter->size) ? count : 0;
}

uint32_t letter_get_word(Unread *letter)
{
    uint32_t word = 0;
    letter_check(letter, letter->size >= sizeof word);
    Unread bytes = letter_cut(letter, sizeof word);
    for (size_t i = 0; i < bytes.size; i++) {
        word |= (uint32_t)(uint8_t)bytes.at[i] << (CHAR_BIT * i);
    }
    return word;
}

float letter_get_float(Unread *letter)
{
    uint32_t bits = letter_get_word(letter);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

Unread letter_get_bytes(Unread *letter)
{
    return letter_cut(letter, letter_get_count(letter));
}

const char *letter_get_string(Unread *letter)
{
    Unread bytes = letter_get_bytes(letter);
    return letter_check(letter, bytes.size > 0 && bytes.at[bytes.size - 1] == '\0') ? bytes.at : "";
}

Text letter_get_text(Unread *letter)
{
    Unread bytes = letter_get_bytes(letter);
    Text text = {0};
    text_append(&text, bytes.at, bytes.size);
    return text;
}
