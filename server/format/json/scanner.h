// What jansson does not do: comments, trailing commas, and lines and columns.
#pragma once

#include "base/array.h"

// Turns comments and trailing commas into spaces, one for each character, so that everything else
// keeps its line and column. Returns the offset of a comment that never closes, or NONE.
uint32_t scanner_make_strict(char *text);
// The offset of the bracket that closes the one at `open`, or of the end of the text.
uint32_t scanner_find_close(const char *text, uint32_t open);
// The end of the comment that starts at `at`, or NULL if it never closes.
const char *scanner_skip_comment(const char *at);
// The offset after the string that opens at `quote`. An unclosed one ends with its line.
uint32_t scanner_skip_string(const char *text, uint32_t quote);
// Where the byte at `offset` of a string's value is written, given where the string opens.
uint32_t scanner_find_in_string(const char *text, uint32_t quote, uint32_t offset);

typedef struct {
    uint32_t line;
    uint32_t column;
} Position;

// Marks positions at even distances, so that finding one is quick even on a single huge line.
typedef struct {
    const char *text;
    ARRAY(Position) marks;
} Ruler;

Ruler ruler_make(const char *text, uint32_t first_line);
Position ruler_find(Ruler *ruler, uint32_t offset);
void ruler_free(Ruler *ruler);
