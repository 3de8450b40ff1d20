// The members or elements of one container in an author's text, each paired with what it becomes.
// The text is known to be sound, and may have comments, trailing commas and any line ending.
#pragma once

#include "format/edit/printer.h"

// It reads: lead, key, colon, value, gap, a comma or none, tail. Of a part that the text lacks,
// all of these are NULL.
typedef struct {
    Slice lead;
    Slice key; // with its quotes; empty in a list
    Slice colon;
    Slice value;
    Slice gap;
    bool has_comma;
    Slice tail; // a comment that ends its line

    const char *new_key; // if the text does not have it
    json_t *old;         // NULL for a new part
    json_t *new;         // NULL for one that goes
} TextPart;

typedef struct {
    ARRAY(TextPart) list;
    Slice closing; // the blanks and comments before the closing bracket
    // Before the first part and the second, as they were.
    Slice first_lead;
    Slice second_lead;
    bool has_trailing_comma;
} TextParts;

// `text` is at the opening bracket of `old`; `new` is a container of the same kind.
TextParts parts_read(const char *text, json_t *old, json_t *new);
// These return where it ends.
const char *parts_skip_blanks(const char *text);
const char *parts_skip_value(const char *text);
