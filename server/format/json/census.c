#include "format/json/census.h"

#include "model/bounds.h"

#include <inttypes.h>

enum {
    SCALAR_WEIGHT = 1,
    TEXT_WEIGHT = 2, // or of a key
    LIST_WEIGHT = 3,
    RECORD_WEIGHT = 6,
};

static uint32_t weigh(json_type type)
{
    switch (type) {
    case JSON_OBJECT:
        return RECORD_WEIGHT;
    case JSON_ARRAY:
        return LIST_WEIGHT;
    case JSON_STRING:
        return TEXT_WEIGHT;
    default:
        return SCALAR_WEIGHT;
    }
}

static json_type type_of(char first)
{
    if (first == '{' || first == '[') {
        return first == '{' ? JSON_OBJECT : JSON_ARRAY;
    }
    return first == '"' ? JSON_STRING : JSON_NULL;
}

// Adds a value that is entry number `index` of its list or record.
static bool add(Census *census, json_type type, bool has_key, size_t index, Text *why)
{
    census->values += weigh(type) + (has_key ? TEXT_WEIGHT : 0);
    uint32_t most_entries = has_key ? LIMIT_RECORD_KEYS : census->most_elements;
    if (index >= most_entries) {
        text_printf(why, "this takes a %s over the limit of %u entries; use fewer",
                    has_key ? "record" : "list", most_entries);
        return false;
    }
    if (census->values > census->most_values) {
        text_printf(why,
                    "this takes the JSON over the limit of %" PRIu64 " values, where a key or a "
                    "text counts as %d, a list as %d and a record as %d; use fewer",
                    census->most_values, TEXT_WEIGHT, LIST_WEIGHT, RECORD_WEIGHT);
        return false;
    }
    return true;
}

bool census_add_text(Census *census, JsonCursor *cursor, Text *why)
{
    while (cursor_next(cursor)) {
        if (cursor->around.count >= LIMIT_DOCUMENT_DEPTH && cursor_opens(cursor)) {
            text_printf(why, "nested too deep: the limit is %d levels of JSON, and %d of a tree",
                        LIMIT_DOCUMENT_DEPTH, LIMIT_TREE_DEPTH);
            return false;
        }
        JsonSpot here = cursor->here;
        json_type type = type_of(cursor->text[here.value_at]);
        if (!add(census, type, here.key_at != NONE, here.index, why)) {
            return false;
        }
    }
    return true;
}

static bool add_entry(Census *census, json_t *json, bool has_key, size_t index, Text *why)
{
    bool fits = add(census, json_typeof(json), has_key, index, why);
    for (size_t i = 0; fits && i < json_array_size(json); i++) {
        fits = add_entry(census, json_array_get(json, i), false, i, why);
    }
    size_t key_count = 0;
    for (void *at = json_object_iter(json); fits && at; at = json_object_iter_next(json, at)) {
        fits = add_entry(census, json_object_iter_value(at), true, key_count++, why);
    }
    return fits;
}

bool census_add_json(Census *census, json_t *json, Text *why)
{
    return add_entry(census, json, false, 0, why);
}
