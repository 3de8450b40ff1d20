// Writes JSON straight into a buffer, since frames and traces are too many to build as trees.
// `key` names the member inside an object, and is NULL inside a list and at the top.
#pragma once

#include "base/text.h"

#include <jansson.h>

// All zeroes is an empty writer.
typedef struct {
    Text text;
    bool needs_comma;
} Writer;

void writer_begin_object(Writer *writer, const char *key);
void writer_end_object(Writer *writer);
void writer_begin_list(Writer *writer, const char *key);
void writer_end_list(Writer *writer);

// NULL is written as null. Bytes that are not UTF-8 become U+FFFD.
void writer_string(Writer *writer, const char *key, const char *value);
// NULL leaves the member out.
void writer_optional(Writer *writer, const char *key, const char *value);
// `json` is JSON already; NULL is written as null.
void writer_raw(Writer *writer, const char *key, const char *json);
// Unlike jansson, it writes 0.1 as 0.1.
void writer_json(Writer *writer, const char *key, json_t *json);
void writer_bool(Writer *writer, const char *key, bool value);
void writer_count(Writer *writer, const char *key, uint64_t value);
// NONE is written as null.
void writer_count_or_null(Writer *writer, const char *key, uint32_t value);
// Reads back as the same double.
void writer_number(Writer *writer, const char *key, double value);
// Rounded to at most `places` decimals.
void writer_decimal(Writer *writer, const char *key, double value, int places);
// As 16 hex digits in a string, since a JSON number cannot be trusted with 64 bits.
void writer_hash(Writer *writer, const char *key, uint64_t hash);

// Ends a line of JSON Lines.
void writer_end_line(Writer *writer);
void writer_free(Writer *writer);
