#include "format/json/item.h"

#include "format/json/cursor.h"
#include "format/json/encoding.h"
#include "model/bounds.h"

#include <string.h>

struct Misspelling {
    const char *meant;
    const char *written;
    Misspelling *next;
};

static Item make_child(const Item *parent, const char *key, uint32_t index, json_t *json)
{
    return (Item){parent->source,      parent, key, index, json_is_null(json) ? NULL : json,
                  .copy = parent->copy};
}

Item *item_root(Source *source, json_t *json)
{
    return arena_copy(source->arena, &(Item){.source = source, .json = json}, 1, sizeof(Item));
}

Item *item_get(const Item *item, const char *key)
{
    for (const Misspelling *slip = item->misspellings; slip; slip = slip->next) {
        if (strcmp(slip->meant, key) == 0) {
            key = slip->written;
            break;
        }
    }
    Item child = make_child(item, key, 0, json_object_get(item->json, key));
    return arena_copy(item->source->arena, &child, 1, sizeof child);
}

Item *item_need(const Item *item, const char *key, const char *example)
{
    Item *child = item_get(item, key);
    if (!child->json && json_is_object(item->json)) {
        ITEM_FAULT(child, "'%s' is missing; add \"%s\": %s", key, key, example);
    }
    return child;
}

bool item_is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

static bool check_name(const Item *entry)
{
    size_t length = strlen(entry->key);
    if (length > LIMIT_NAME_BYTES) {
        ITEM_FAULT(entry->parent, "a name of %zu bytes is over the limit of %d; shorten it", length,
                   LIMIT_NAME_BYTES);
        entry->source->has_lost_names = true;
    } else if (length == 0) {
        ITEM_KEY_FAULT(entry, "a name cannot be empty; give it one");
    }
    return length > 0 && length <= LIMIT_NAME_BYTES;
}

static void check_stray_key(Item *item, const Item *member, const char *const *keys, bool is_closed)
{
    Hint hint = item_hint(item, member->key);
    hint_offer_words(&hint, keys);
    if (is_closed) {
        hint_offer(&hint, "about");
    }
    bool is_slip = hint_is_close(&hint) && !item_get(item, hint.nearest)->json;
    if (is_slip) {
        Misspelling slip = {arena_strdup(item->source->arena, hint.nearest), member->key,
                            item->misspellings};
        item->misspellings = arena_copy(item->source->arena, &slip, 1, sizeof slip);
    }
    if (is_slip || is_closed) {
        item_unknown(member, AT_KEY, FAULT_MALFORMED, "key", member->key, &hint);
    }
}

static void check_keys(Item *item, const char *const *keys, bool is_closed)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (item->json, key, value) {
        Item member = make_child(item, key, 0, value);
        if (item_is_among(key, keys)) {
            continue;
        }
        if (strcmp(key, "about") != 0) {
            if (check_name(&member)) {
                check_stray_key(item, &member, keys, is_closed);
            }
        } else if (member.json && !json_is_string(value)) {
            item_expected(&member, "text in quotes");
        }
    }
}

bool item_is_record(Item *item, const char *const *keys)
{
    if (!json_is_object(item->json)) {
        item_expected(item, arena_printf(item->source->arena, "{\"%s\": ...}", keys[0]));
        return false;
    }
    check_keys(item, keys, true);
    return true;
}

void item_check_spelling(Item *item, const char *const *keys)
{
    check_keys(item, keys, false);
}

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (encoding_is_digit(text[count])) {
        count++;
    }
    return count;
}

int item_compare_names(const char *a, const char *b)
{
    while (*a || *b) {
        size_t digits_a = count_digits(a);
        size_t digits_b = count_digits(b);
        if (digits_a && digits_b && digits_a != digits_b) {
            return digits_a < digits_b ? -1 : 1;
        }
        size_t length = digits_a ? digits_a : 1;
        int order = strncmp(a, b, length);
        if (order != 0) {
            return order;
        }
        a += length;
        b += length;
    }
    return 0;
}

static int compare_entries(const void *a, const void *b)
{
    return item_compare_names(((const Item *)a)->key, ((const Item *)b)->key);
}

void item_sort_entries(Items entries)
{
    ARRAY_SORT(&entries, compare_entries);
}

static void add_entries(const Item *item, const json_t *hidden, Items *entries)
{
    if (item->json && !json_is_object(item->json)) {
        item_expected(item, "{\"name\": ...}, keyed by name");
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (item->json, key, value) {
        Item entry = make_child(item, key, 0, value);
        if (!json_object_get(hidden, key) && check_name(&entry)) {
            entries->items[entries->count++] = entry;
        }
    }
}

Items item_entries_over(const Item *under, const Item *over)
{
    size_t most = json_object_size(under->json) + json_object_size(over->json);
    Items entries = {ARENA_NEW(over->source->arena, Item, most)};
    add_entries(under, over->json, &entries);
    add_entries(over, NULL, &entries);
    item_sort_entries(entries);
    return entries;
}

Items item_entries(const Item *item)
{
    return item_entries_over(&(Item){item->source}, item);
}

Items item_elements(const Item *item)
{
    if (!json_is_array(item->json)) {
        return (Items){arena_copy(item->source->arena, item, 1, sizeof *item), item->json != NULL};
    }
    uint32_t count = (uint32_t)json_array_size(item->json);
    Items elements = {ARENA_NEW(item->source->arena, Item, count), count};
    for (uint32_t i = 0; i < count; i++) {
        // Unlike a member, an element that is null is not absent: it is a fault for its reader.
        elements.items[i] =
            (Item){item->source, item, NULL, i, json_array_get(item->json, i), .copy = item->copy};
    }
    return elements;
}

static void append_pointer(const Item *item, Text *pointer)
{
    if (!item->parent) {
        return;
    }
    append_pointer(item->parent, pointer);
    if (item->key) {
        pointer_append(pointer, item->written_key ? item->written_key : item->key);
    } else {
        text_printf(pointer, "/%u", item->index);
    }
}

void item_refer(const Item *item, Reference reference)
{
    References *references = item->source->references;
    if (!references || !reference.kind) {
        return;
    }
    reference.kind = arena_strdup(&references->arena, reference.kind);
    reference.name = arena_strdup(&references->arena, reference.name);
    reference.is_in_key = reference.at == AT_KEY;
    reference.at = reference.at >= AT_KEY ? 0 : reference.at;
    if (!item->source->is_library) {
        Text pointer = {0};
        append_pointer(item, &pointer);
        reference.pointer = arena_strdup(&references->arena, text_string(&pointer));
        ARRAY_FREE(&pointer);
    }
    ARRAY_PUSH(&references->list, reference);
}

void item_declare(const Item *entry, const char *kind)
{
    size_t prefix_length = entry->written_key ? strlen(entry->copy->prefix) : 0;
    item_refer(entry, (Reference){kind, entry->key, .is_declaration = true, .at = AT_KEY,
                                  .prefix_length = (uint32_t)prefix_length});
}

// Affordances of one name, on whatever types, take the same arguments.
const char *item_kind_within(const Item *entry, const char *kind)
{
    return entry && entry->source->references ? arena_printf(entry->source->arena, "%s of %s/%s",
                                                             kind, entry->parent->key, entry->key)
                                              : NULL;
}

void item_report(const Item *item, uint32_t at, FaultKind kind, const char *format, ...)
{
    if (faults_are_overflowing(item->source->faults)) {
        // It is only counted, and there may be millions.
        faults_push(item->source->faults, (Fault){kind});
        return;
    }
    Text pointer = {0};
    append_pointer(item, &pointer);
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    // A fault of a block is told once, not for each copy.
    if (!item->copy || !faults_mention(item->source->faults, kind, text_string(&pointer))) {
        faults_push(item->source->faults,
                    (Fault){kind, text_string(&pointer), text_string(&message),
                            .is_in_key = at == AT_KEY, .offset = at == AT_KEY ? NONE : at});
    }
    ARRAY_FREE(&pointer);
    ARRAY_FREE(&message);
}

void item_expected(const Item *item, const char *wanted)
{
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    if (json_is_string(item->json) && json_string_length(item->json) <= LIMIT_NAME_BYTES) {
        ITEM_FAULT(item, "expected %s, not \"%s\"", wanted, json_string_value(item->json));
    } else {
        ITEM_FAULT(item, "expected %s, not %s", wanted,
                   found[item->json ? json_typeof(item->json) : JSON_NULL]);
    }
}

void item_unknown(const Item *item, uint32_t at, FaultKind kind, const char *what, const char *name,
                  const Hint *hint)
{
    if (kind == FAULT_UNKNOWN_NAME && item->source->has_lost_names) {
        return;
    }
    Text advice = {0};
    hint_describe(hint, &advice);
    item_report(item, at, kind, "unknown %s '%s'%s", what, name, text_string(&advice));
    ARRAY_FREE(&advice);
}
