// JSON that is being written for people, in the manner of a text that they wrote.
#pragma once

#include "base/text.h"

#include <jansson.h>

// Part of a longer string.
typedef struct {
    const char *start;
    const char *end;
} Slice;

typedef struct {
    Text text;
    const char *newline;
    Slice indent; // of one level
} Printer;

// An empty page with the line ending and the indent of the sample, which must outlive it.
Printer printer_open(const char *sample);
void printer_add(Printer *printer, Slice slice);
void printer_add_key(Printer *printer, const char *key);
// On one line if it fits there. `depth` counts the lists and objects around it.
void printer_add_value(Printer *printer, json_t *value, uint32_t depth);
// Whether the value would fit on the rest of the line.
bool printer_fits(const Printer *printer, json_t *value);

// The indent of the line that is being written, for page_break; release it with ARRAY_FREE.
Text printer_margin(const Printer *printer);
void printer_break(Printer *printer, const Text *margin);
