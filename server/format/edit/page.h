// JSON that is being written for people, in the manner of a text that they wrote.
#pragma once

#include "base/text.h"

#include <jansson.h>

// Part of a longer string.
typedef struct {
    const char *start;
    const char *end;
} Stretch;

typedef struct {
    Text text;
    const char *newline;
    Stretch indent; // of one level
} Page;

// An empty page with the line ending and the indent of the sample, which must outlive it.
Page page_open(const char *sample);
void page_add(Page *page, Stretch stretch);
void page_add_key(Page *page, const char *key);
// On one line if it fits there. `depth` counts the lists and objects around it.
void page_add_value(Page *page, json_t *value, uint32_t depth);
// Whether the value would fit on the rest of the line.
bool page_fits(const Page *page, json_t *value);

// The indent of the line that is being written, for page_break; release it with ARRAY_FREE.
Text page_margin(const Page *page);
void page_break(Page *page, const Text *margin);
