// The members or elements of one container in an author's text, each paired with what it becomes.
// The text is known to be sound, and may have comments, trailing commas and any line ending.
#pragma once

#include "format/edit/page.h"

// It reads: lead, key, colon, value, gap, a comma or none, tail. Of a part that the text lacks,
// all of these are NULL.
typedef struct {
    Stretch lead;
    Stretch key; // with its quotes; empty in a list
    Stretch colon;
    Stretch value;
    Stretch gap;
    bool has_comma;
    Stretch tail; // a comment that ends its line

    const char *new_key; // if the text does not have it
    json_t *old;         // NULL for a new part
    json_t *new;         // NULL for one that goes
} Part;

typedef struct {
    ARRAY(Part) list;
    Stretch closing; // the blanks and comments before the closing bracket
    // Before the first part and the second, as they were.
    Stretch first_lead;
    Stretch second_lead;
    bool has_trailing_comma;
} Parts;

// `text` is at the opening bracket of `old`; `new` is a container of the same kind.
Parts parts_read(const char *text, json_t *old, json_t *new);
// These return where it ends.
const char *parts_skip_blanks(const char *text);
const char *parts_skip_value(const char *text);
