#include "format/json/field.h"

#include "format/json/quantity.h"

#include <string.h>

enum {
    // Enough to give back every decimal that an author types, without binary noise.
    LOOK_DIGITS = 15
};

static double check_range(const Item *item, double number, Range range, double fallback)
{
    if (number >= range.low && number <= range.high) {
        return number + 0.0; // -0 becomes 0
    }
    ITEM_FAULT(item, "%.16g is out of range; use a number from %.16g to %.16g", number, range.low,
               range.high);
    return fallback;
}

double field_number(const Item *item, Range range, double fallback)
{
    if (json_is_number(item->json)) {
        return check_range(item, json_number_value(item->json), range, fallback);
    }
    if (item->json) {
        item_expected(item, "a number");
    }
    return fallback;
}

double field_whole(const Item *item, Range range, double fallback)
{
    double number = field_number(item, range, NAN);
    if (isnan(number)) {
        return fallback;
    }
    if (number != floor(number)) {
        ITEM_FAULT(item, "%.16g has a fraction; use a whole number", number);
        return fallback;
    }
    return number;
}

bool field_flag(const Item *item, bool fallback)
{
    if (json_is_boolean(item->json)) {
        return json_is_true(item->json);
    }
    if (item->json) {
        item_expected(item, "true or false");
    }
    return fallback;
}

bool field_numbers(const Item *item, Range range, const char *wanted, double *numbers,
                   uint32_t count)
{
    if (json_array_size(item->json) != count) {
        if (json_is_array(item->json)) {
            ITEM_FAULT(item, "expected %s, not a list of %zu", wanted, json_array_size(item->json));
        } else if (item->json) {
            item_expected(item, wanted);
        }
        return false;
    }
    bool are_sound = true;
    for (uint32_t i = 0; i < count; i++) {
        Item element = {item->source, item, NULL, i, json_array_get(item->json, i)};
        numbers[i] = field_number(&element, range, NAN);
        are_sound = are_sound && !isnan(numbers[i]);
    }
    return are_sound;
}

Spread field_spread(Item *item, Range range, Spread fallback)
{
    if (json_is_number(item->json)) {
        double number = field_number(item, range, NAN);
        return isnan(number) ? fallback : (Spread){number, number};
    }
    if (!json_is_object(item->json)) {
        if (item->json) {
            item_expected(item, "a number or {\"between\": [low, high]}");
        }
        return fallback;
    }
    item_is_record(item, WORDS("between"));
    const Item *between = item_need(item, "between", "[low, high]");
    double ends[2];
    if (!field_numbers(between, range, "[low, high]", ends, 2)) {
        return fallback;
    }
    if (ends[0] > ends[1]) {
        ITEM_FAULT(between, "%g is more than %g; put the low end first", ends[0], ends[1]);
        return fallback;
    }
    return (Spread){ends[0], ends[1]};
}

static bool read_quantity(const Item *item, Quantity *quantity)
{
    const char *text = json_string_value(item->json);
    if (!text) {
        return false;
    }
    text += strspn(text, " ");
    size_t length = quantity_scan(text, quantity);
    return length && !text[length + strspn(text + length, " ")];
}

double field_seconds(const Item *item, double fallback)
{
    Range range = {0, LIMIT_SECONDS};
    if (!item->json || json_is_number(item->json)) {
        return field_number(item, range, fallback);
    }
    Quantity time;
    if (read_quantity(item, &time) && (time.unit == UNIT_NONE || time.unit == UNIT_SECONDS)) {
        return check_range(item, time.number, range, fallback);
    }
    item_expected(item, "a time such as \"2s\", \"500ms\" or \"1.5min\"");
    return fallback;
}

double field_clock(const Item *item, double fallback)
{
    Quantity time;
    if (read_quantity(item, &time) && time.unit == UNIT_CLOCK) {
        return time.number;
    }
    if (item->json) {
        item_expected(item, "a time of day from \"00:00\" to \"24:00\"");
    }
    return fallback;
}

bool field_pair(const Item *item, Range range, const char *wanted, Vec2 *pair)
{
    double numbers[2];
    if (!field_numbers(item, range, wanted, numbers, 2)) {
        return false;
    }
    *pair = (Vec2){(float)numbers[0], (float)numbers[1]};
    return true;
}

bool field_point(const Item *item, Vec2 *point)
{
    Range range = {-LIMIT_COORDINATE_M, LIMIT_COORDINATE_M};
    bool is_read = field_pair(item, range, "a point [x, y]", point);
    if (is_read && item->copy) {
        *point = vec2_add(*point, item->copy->offset);
    }
    return is_read;
}

uint32_t field_choice(const Item *item, const char *what, const char *const *words,
                      uint32_t fallback)
{
    const char *word = field_name(item);
    if (!word) {
        return fallback;
    }
    for (uint32_t i = 0; words[i]; i++) {
        if (strcmp(words[i], word) == 0) {
            return i;
        }
    }
    Hint hint = item_hint(item, word);
    hint_offer_words(&hint, words);
    item_unknown(item, AT_VALUE, FAULT_MALFORMED, what, word, &hint);
    return fallback;
}

const char *field_string(const Item *item, const char *wanted, size_t most_bytes)
{
    if (item->json && !json_is_string(item->json)) {
        item_expected(item, wanted);
    } else if (json_string_length(item->json) > most_bytes) {
        ITEM_FAULT(item, "%zu bytes are over the limit of %zu; shorten it",
                   json_string_length(item->json), most_bytes);
        return NULL;
    }
    return json_string_value(item->json);
}

const char *field_name(const Item *item)
{
    return field_string(item, "a name in quotes", LIMIT_NAME_BYTES);
}

const char *field_text(const Item *item, Arena *arena)
{
    const char *text = field_string(item, "text in quotes", LIMIT_TEXT_BYTES);
    return arena_strdup_optional(arena, text);
}

const char *field_about(const Item *record, Arena *arena)
{
    const Item *about = item_get(record, "about");
    return json_is_string(about->json) ? field_text(about, arena) : NULL;
}

const char *field_look(const Item *item, const char *under, Arena *arena)
{
    if (!json_is_string(item->json) && !json_is_object(item->json)) {
        if (item->json) {
            item_expected(item, "a look: a word, or an object such as {\"model\": \"bench\"}");
        }
        return under;
    }
    json_t *look = under ? json_loads(under, 0, NULL) : json_object();
    if (json_is_string(item->json)) {
        json_object_set(look, "model", item->json);
    } else {
        json_object_update(look, item->json);
    }
    char text[LIMIT_LOOK_BYTES];
    size_t size = json_dumpb(look, text, sizeof text,
                             JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(LOOK_DIGITS));
    json_decref(look);
    if (size > sizeof text) {
        ITEM_FAULT(item, "a look of %zu bytes is over the limit of %d; shorten it", size,
                   LIMIT_LOOK_BYTES);
        return under;
    }
    return arena_strndup(arena, text, size);
}

Level field_level(const Item *item, Level fallback)
{
    const char *levels[LEVEL_COUNT + 1] = {0};
    memcpy(levels, level_names, sizeof level_names);
    return field_choice(item, "level", levels, fallback);
}
