#include "format/take/roster.h"

#include "model/bounds.h"

#include <jansson.h>

static json_t *parse(const char *text, size_t size)
{
    return json_loadb(text, size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
}

// NONE unless it is a whole number that could count objects or number a name.
static uint32_t whole_member(json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);
    double number = json_number_value(member);
    return json_is_number(member) && number >= 0 && number < NONE / 2 ? (uint32_t)number : NONE;
}

static bool add_symbols(TakeRoster *roster, json_t *holder)
{
    json_t *symbols = json_object_get(holder, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const char *symbol = json_string_value(json_array_get(symbols, i));
        if (!symbol) {
            return false;
        }
        ARRAY_PUSH(&roster->symbols, arena_strdup(&roster->arena, symbol));
    }
    return json_is_object(holder);
}

// An entry may stand for a numbered family. False if it has a name that is known already.
static bool add_actors(TakeRoster *roster, json_t *entry, uint32_t actor_count)
{
    const char *stem = json_string_value(json_object_get(entry, "name"));
    uint32_t first = whole_member(entry, "first");
    uint32_t count = first == NONE ? 1 : whole_member(entry, "count");
    uint32_t known_count = names_count(&roster->actors);
    if (!stem || strlen(stem) > LIMIT_TEXT_BYTES || count > actor_count - known_count) {
        return false;
    }
    Text name = {0};
    for (uint32_t i = 0; i < count; i++) {
        name.count = 0;
        text_printf(&name, "%s", stem);
        if (first != NONE) {
            text_printf(&name, "_%u", first + i);
        }
        names_add(&roster->actors, arena_strdup(&roster->arena, text_string(&name)));
    }
    ARRAY_FREE(&name);
    return names_count(&roster->actors) == known_count + count;
}

static bool add_scene(TakeRoster *roster, json_t *scene)
{
    uint32_t actor_count = whole_member(scene, "actor_count");
    json_t *objects = json_object_get(scene, "objects");
    bool is_sound = actor_count <= LIMIT_OBJECTS && add_symbols(roster, scene);
    for (size_t i = 0; is_sound && names_count(&roster->actors) < actor_count; i++) {
        is_sound = add_actors(roster, json_array_get(objects, i), actor_count);
    }
    return is_sound;
}

bool roster_read_scene(TakeRoster *roster, const Chunk *chunk, Text *why)
{
    roster_free(roster);
    Text content = {0};
    bool is_sound = chunk_unpack(chunk, &content, why);
    if (is_sound) {
        json_t *scene = parse(content.items, content.count);
        is_sound = add_scene(roster, scene) || chunk_damaged(why, "a scene is unreadable");
        json_decref(scene);
    }
    ARRAY_FREE(&content);
    return is_sound;
}

bool roster_read_news(TakeRoster *roster, const Chunk *chunk, Text *why)
{
    Text content = {0};
    bool is_sound = chunk_unpack(chunk, &content, why);
    for (size_t at = 0; is_sound && at < content.count;) {
        size_t length = strcspn(content.items + at, "\n");
        json_t *news = parse(content.items + at, length);
        is_sound = add_symbols(roster, news) || chunk_damaged(why, "a chunk is not JSON");
        json_decref(news);
        at += length + 1;
    }
    ARRAY_FREE(&content);
    return is_sound;
}

void roster_free(TakeRoster *roster)
{
    names_free(&roster->actors);
    ARRAY_FREE(&roster->symbols);
    arena_free(&roster->arena);
    *roster = (TakeRoster){0};
}
