// Checked readers of single values. An absent item gives the fallback; so does a faulty one.
#pragma once

#include "format/bounds.h"
#include "format/json/item.h"
#include "model/model.h"

typedef struct {
    double low;
    double high;
} Range;

#define ANY_NUMBER ((Range){-LIMIT_NUMBER, LIMIT_NUMBER})

double field_number(const Item *item, Range range, double fallback);
// `2` or `2.0`.
double field_whole(const Item *item, Range range, double fallback);
bool field_flag(const Item *item, bool fallback);
// A number, or `{"between": [a, b]}`.
Spread field_spread(Item *item, Range range, Spread fallback);
// `2`, `"2s"`, `"2 s"`, `"2000ms"`, `"1.5min"`.
double field_seconds(const Item *item, double fallback);
// `"18:30"`, as seconds since midnight.
double field_clock(const Item *item, double fallback);
// A list of just so many. These three are false if it is absent or faulty.
bool field_numbers(const Item *item, Range range, const char *wanted, double *numbers,
                   uint32_t count);
bool field_pair(const Item *item, Range range, const char *wanted, Vec2 *pair);
bool field_point(const Item *item, Vec2 *point);
// The number of one of the words.
uint32_t field_choice(const Item *item, const char *what, const char *const *words,
                      uint32_t fallback);
Level field_level(const Item *item, Level fallback);

// These give NULL for a fallback. The string belongs to the JSON.
const char *field_string(const Item *item, const char *wanted, size_t most_bytes);
const char *field_name(const Item *item);
// A title, a description or a line of speech, copied into the arena.
const char *field_text(const Item *item, Arena *arena);
// The `about` of a record that item_is_record has checked.
const char *field_about(const Item *record, Arena *arena);
// The JSON text `under`, which may be NULL, with the keys of this look laid over it.
const char *field_look(const Item *item, const char *under, Arena *arena);
