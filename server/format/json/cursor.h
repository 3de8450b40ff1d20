// Visits the values of a JSON text in order, far more cheaply than parsing would. The text need not
// be sound, but after its first mistake the values are guesses.
#pragma once

#include "base/text.h"

typedef struct {
    uint32_t key_at; // NONE for the root, and for an element of a list
    uint32_t value_at;
    uint32_t index; // among the entries of its list or record
} JsonSpot;

typedef struct {
    const char *text;
    uint32_t at;
    uint32_t end;
    JsonSpot here;
    ARRAY(JsonSpot) around; // the lists and records that hold it, from the root inwards
} JsonCursor;

// It stands before the root, and will read up to `length` bytes or the terminator.
JsonCursor cursor_make(const char *text, uint32_t length);
// Goes to the next value, which may be inside this one. False at the end of the text or the root.
bool cursor_next(JsonCursor *cursor);
// Has the next move pass over what is inside this value.
void cursor_skip(JsonCursor *cursor);
// Appends "/" and the key or index of this value, as a pointer spells it.
void cursor_append_step(const JsonCursor *cursor, Text *pointer);
// Appends the pointer of this value; or after the last, that of the one in which the text ends.
void cursor_append_pointer(const JsonCursor *cursor, Text *pointer);
void cursor_free(JsonCursor *cursor);

static inline bool cursor_opens(const JsonCursor *cursor)
{
    char first = cursor->text[cursor->here.value_at];
    return first == '[' || first == '{';
}

// Appends "/" and the key, escaped as RFC 6901 asks.
void pointer_append(Text *pointer, const char *key);
