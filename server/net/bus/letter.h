// What daemons and relays tell each other. A letter is its kind and then its fields, in the order
// given here. A field is a number of seven bits to a byte, or a length and that many bytes.
#pragma once

#include "base/text.h"

enum {
    // Of everything that crosses NATS. Any change to a letter needs a new one.
    LINK_VERSION = 1
};

// A guest is a relay's client as one daemon knows it, by a number that the relay chooses. A
// broadcast is a world's stream to relays, known by a random number.
typedef enum {
    // From a relay.
    LETTER_HELLO,   // whether its clients need tokens
    LETTER_ARRIVAL, // guest, address, the token and the name that it has shown before
    LETTER_REQUEST, // guest, text
    LETTER_BACKLOG, // guest, unsent frames, unsent bytes
    LETTER_LEAVING, // guest
    LETTER_WANT,    // world, broadcast, columns, rows, beats between frames or 0, cells
    LETTER_FETCH,   // inquiry, token, path
    LETTER_MORE,    // inquiry, whether it wants the next helping or else none
    // From a daemon.
    LETTER_WELCOME,
    LETTER_MESSAGE,   // guest, message
    LETTER_EXPULSION, // guest, why
    LETTER_GONE,      // guest, whose number is free again
    LETTER_PAGE,      // inquiry, whether a head follows, head, is last, is broken, helping
    // From one of its worlds. Each starts with the broadcast; net/audience/broadcast.c has the
    // rest.
    LETTER_LEGEND,
    LETTER_SEAT,
    LETTER_EDITS,
    LETTER_NEWS,
    LETTER_FRAME,
    LETTER_END,
    LETTER_KIND_COUNT,
} LetterKind;

// What is left of a letter. Once it is spoilt, all that is read from it is zero or empty.
typedef struct {
    const char *at;
    size_t size;
    bool is_spoilt;
} Unread;

Text letter_begin(LetterKind kind, uint64_t first_field);
void letter_put(Text *letter, uint64_t number);
// In four bytes, least significant first.
void letter_put_word(Text *letter, uint32_t word);
void letter_put_float(Text *letter, float number);
void letter_put_bytes(Text *letter, const void *bytes, size_t size);
// NULL is put as "".
void letter_put_string(Text *letter, const char *string);

Unread letter_unread(const Text *letter);
// Takes up to that many bytes off the front.
Unread letter_cut(Unread *letter, size_t most_size);
uint64_t letter_get(Unread *letter);
// A number that is not below the bound spoils the letter.
uint32_t letter_get_below(Unread *letter, uint32_t bound);
// Of a list, whose items each take a byte at least.
uint32_t letter_get_count(Unread *letter);
uint32_t letter_get_word(Unread *letter);
float letter_get_float(Unread *letter);
// These two point into the letter.
Unread letter_get_bytes(Unread *letter);
const char *letter_get_string(Unread *letter);
Text letter_get_text(Unread *letter);
// Spoils the letter unless the condition holds. Returns whether it is still sound.
bool letter_check(Unread *letter, bool condition);
