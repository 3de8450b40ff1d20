#include "format/edit/parts.h"

#include "format/edit/equality.h"
#include "format/json/scanner.h"

enum {
    MOST_RENAMED_KEYS = 16 // that are looked for in one object
};

static const char *skip_any_of(const char *text, const char *spaces)
{
    for (text += strspn(text, spaces); *text == '/'; text += strspn(text, spaces)) {
        text = scanner_skip_comment(text);
    }
    return text;
}

const char *parts_skip_blanks(const char *text)
{
    return skip_any_of(text, " \t\r\n");
}

const char *parts_skip_value(const char *text)
{
    if (!strchr("\"[{", *text)) {
        return text + strcspn(text, " \t\r\n,]}/");
    }
    uint32_t depth = 0;
    do {
        text += strcspn(text, "\"[]{}/");
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        if (*text == '"') {
            text += scanner_skip_string(text, 0);
        } else {
            text = *text == '/' ? scanner_skip_comment(text) : text + 1;
        }
    } while (depth > 0);
    return text;
}

static Slice take(const char **at, const char *end)
{
    Slice slice = {*at, end};
    *at = end;
    return slice;
}

static TextPart read_part(const char **at, bool has_key)
{
    TextPart part = {.lead = take(at, parts_skip_blanks(*at))};
    part.key = take(at, has_key ? parts_skip_value(*at) : *at);
    part.colon = take(at, has_key ? parts_skip_blanks(parts_skip_blanks(*at) + 1) : *at);
    part.value = take(at, parts_skip_value(*at));
    const char *next = parts_skip_blanks(*at);
    part.has_comma = *next == ',';
    part.gap = take(at, part.has_comma ? next : *at);
    *at += part.has_comma;
    next = skip_any_of(*at, " \t");
    part.tail = take(at, *next == '\r' || *next == '\n' ? next : *at);
    return part;
}

// A key that has gone is taken to be renamed if the new one has its value, or is the only new one.
static TextPart *find_renamed(TextParts *parts, const IdArray *gone, json_t *value, bool is_only)
{
    for (uint32_t i = 0; i < min_u32(gone->count, MOST_RENAMED_KEYS); i++) {
        TextPart *part = &parts->list.items[gone->items[i]];
        if (!part->new && (is_only || equality_holds(part->old, value))) {
            return part;
        }
    }
    return NULL;
}

static void pair_members(TextParts *parts, json_t *old, json_t *new)
{
    // jansson keeps members in the order of the text.
    void *member = json_object_iter(old);
    ARRAY_EACH (TextPart, part, &parts->list) {
        part->old = json_object_iter_value(member);
        part->new = json_object_get(new, json_object_iter_key(member));
        member = json_object_iter_next(old, member);
    }
    IdArray gone = {0};
    for (uint32_t i = 0; i < parts->list.count; i++) {
        if (!parts->list.items[i].new) {
            ARRAY_PUSH(&gone, i);
        }
    }
    bool is_swap = gone.count == 1 && json_object_size(old) == json_object_size(new);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (new, key, value) {
        if (json_object_get(old, key)) {
            continue;
        }
        TextPart *part = find_renamed(parts, &gone, value, is_swap);
        if (!part) {
            ARRAY_PUSH(&parts->list, (TextPart){0});
            part = &parts->list.items[parts->list.count - 1];
        }
        part->new_key = key;
        part->new = value;
    }
    ARRAY_FREE(&gone);
}

// Between the elements that are kept, old and new ones pair off for as long as both last.
static void pair_elements(TextParts *parts, json_t *old, json_t *new)
{
    IdArray places = equality_align(old, new);
    ARRAY_PUSH(&places, (uint32_t)json_array_size(new));
    TextParts paired = {0};
    for (uint32_t from = 0, to = 0, kept = 0; from < places.count; from++) {
        for (kept = max_u32(kept, from); places.items[kept] == NONE;) {
            kept++;
        }
        for (; from == kept && to < places.items[kept]; to++) {
            ARRAY_PUSH(&paired.list, (TextPart){.new = json_array_get(new, to)});
        }
        if (from < parts->list.count) {
            TextPart part = parts->list.items[from];
            part.old = json_array_get(old, from);
            part.new = from == kept || to < places.items[kept] ? json_array_get(new, to++) : NULL;
            ARRAY_PUSH(&paired.list, part);
        }
    }
    ARRAY_FREE(&parts->list);
    parts->list = paired.list;
    ARRAY_FREE(&places);
}

TextParts parts_read(const char *text, json_t *old, json_t *new)
{
    TextParts parts = {0};
    const char *at = text + 1;
    for (size_t i = 0; i < json_object_size(old) + json_array_size(old); i++) {
        TextPart part = read_part(&at, json_is_object(old));
        parts.first_lead = i == 0 ? part.lead : parts.first_lead;
        parts.second_lead = i == 1 ? part.lead : parts.second_lead;
        parts.has_trailing_comma = part.has_comma;
        ARRAY_PUSH(&parts.list, part);
    }
    parts.closing = take(&at, parts_skip_blanks(at));
    if (json_is_object(old)) {
        pair_members(&parts, old, new);
    } else {
        pair_elements(&parts, old, new);
    }
    return parts;
}
