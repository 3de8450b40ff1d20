// Where each value of a JSON text starts. It is built only when there is a fault to place.
#pragma once

#include "base/arena.h"
#include "base/names.h"
#include "base/text.h"

typedef struct {
    uint32_t parent;   // NONE for the root, which is span 0
    const char *token; // its key or index, as a pointer spells it
    uint32_t key_at;   // for an element of a list, the same as `value_at`
    uint32_t value_at;
    uint32_t repeats; // an earlier span with the same parent and key, or NONE
} OutlineSpan;

typedef struct {
    ARRAY(OutlineSpan) spans;
    uint32_t last_open; // the span in which the text ends
    Names paths;        // "parent/token"
    IdArray span_of_path;
    Arena arena;
} Outline;

// The first `length` bytes must be JSON, or the start of it.
Outline outline_make(const char *text, uint32_t length);
// Of a whole text, but without the insides of lists and objects whose pointers are not `wanted`.
Outline outline_make_partial(const char *text, const Names *wanted);
// The span at `pointer`; or else, with `is_exact` false, its nearest ancestor.
const OutlineSpan *outline_find(const Outline *outline, const char *pointer, bool *is_exact);
void outline_append_pointer(const Outline *outline, uint32_t span, Text *pointer);
void outline_free(Outline *outline);

// Appends "/" and the key, escaped as RFC 6901 asks.
void pointer_append(Text *pointer, const char *key);
