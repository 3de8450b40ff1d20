#include "format/take/roster.h"

#include "format/take/pieces.h"
#include "model/bounds.h"

// NONE unless it is a whole number that could count objects or number a name.
static uint32_t whole_of(const json_t *json)
{
    double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number < NONE / 2 ? (uint32_t)number : NONE;
}

static bool add_symbols(TakeRoster *roster, const char *holder)
{
    JsonCursor symbols = pieces_open(holder, "symbols");
    json_t *symbol = NULL;
    bool is_sound = pieces_are_whole(holder);
    while (is_sound && pieces_next(&symbols, &symbol)) {
        is_sound = json_is_string(symbol);
        if (is_sound) {
            ARRAY_PUSH(&roster->symbols, arena_strdup(&roster->arena, json_string_value(symbol)));
        }
    }
    json_decref(symbol);
    cursor_free(&symbols);
    return is_sound;
}

// An entry may stand for a numbered family. False if it has a name that is known already.
static bool add_actors(TakeRoster *roster, json_t *entry, uint32_t actor_count)
{
    const char *stem = json_string_value(json_object_get(entry, "name"));
    uint32_t first = whole_of(json_object_get(entry, "first"));
    uint32_t count = first == NONE ? 1 : whole_of(json_object_get(entry, "count"));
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

static bool add_scene(TakeRoster *roster, const char *scene)
{
    json_t *piece = pieces_get(scene, "actor_count");
    uint32_t actor_count = whole_of(piece);
    JsonCursor objects = pieces_open(scene, "objects");
    bool is_sound = actor_count <= LIMIT_OBJECTS && add_symbols(roster, scene);
    while (is_sound && names_count(&roster->actors) < actor_count) {
        is_sound = pieces_next(&objects, &piece) && add_actors(roster, piece, actor_count);
    }
    json_decref(piece);
    cursor_free(&objects);
    return is_sound;
}

bool roster_read_scene(TakeRoster *roster, const Chunk *chunk, Text *why)
{
    roster_free(roster);
    Text content = {0};
    bool is_sound =
        chunk_unpack(chunk, &content, why) &&
        (add_scene(roster, content.items) || chunk_damaged(why, "a scene is unreadable"));
    ARRAY_FREE(&content);
    return is_sound;
}

bool roster_read_news(TakeRoster *roster, const Chunk *chunk, Text *why)
{
    Text content = {0};
    bool is_sound = chunk_unpack(chunk, &content, why);
    for (size_t at = 0; is_sound && at < content.count;) {
        size_t length = strcspn(content.items + at, "\n");
        content.items[at + length] = '\0';
        is_sound =
            add_symbols(roster, content.items + at) || chunk_damaged(why, "a chunk is not JSON");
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
