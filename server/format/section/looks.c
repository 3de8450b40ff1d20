#include "format/section/looks.h"

#include "worlds/embedded.h"

#include <strings.h>

enum {
    // Two slips in a shorter word mostly make another word: a "booth" is no "book".
    FEWEST_LETTERS_FOR_TWO_SLIPS = 8
};

// NULL if the word is one of them, or like none. Fingers seldom slip on the first letter, whereas
// many words differ only there: a "log" is no "dog".
static const char *find_meant(const Item *look, const char *word, const char *const *words)
{
    if (!word || item_is_among(word, words)) {
        return NULL;
    }
    Hint hint = item_hint(look, word);
    for (; *words; words++) {
        if (strncasecmp(word, *words, 1) == 0) {
            hint_offer(&hint, *words);
        }
    }
    uint32_t most_slips = hint.length < FEWEST_LETTERS_FOR_TWO_SLIPS ? 1 : 2;
    return hint.distance <= most_slips ? hint.nearest : NULL;
}

static void check_word(const Item *item, const char *what, const char *const *words)
{
    const char *word = json_string_value(item->json);
    const char *meant = find_meant(item, word, words);
    if (meant) {
        ITEM_WARN(item, "the viewer has no %s '%s'; did you mean '%s'?", what, word, meant);
    }
}

static void check_model(const Item *item, LookWearer wearer)
{
    const char *const *models[LOOK_WEARER_COUNT] = {
        [LOOK_OF_GROUND] = embedded_looks.ground_models,
        [LOOK_OF_OBSTACLE] = embedded_looks.obstacle_models,
        [LOOK_OF_OBJECT] = embedded_looks.object_models,
    };
    // A thing that is a "wall" is no misspelt "well".
    const char *word = json_string_value(item->json);
    for (size_t i = 0; word && i < COUNT_OF(models); i++) {
        if (item_is_among(word, models[i])) {
            return;
        }
    }
    check_word(item, "model", models[wearer]);
}

static void check_keys(const Item *look)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (look->json, key, value) {
        const char *meant = find_meant(look, key, embedded_looks.keys);
        if (meant && !json_is_null(value) && !json_object_get(look->json, meant)) {
            item_report(item_get(look, key), AT_KEY, FAULT_WARNING,
                        "the viewer does not use the key '%s'; did you mean '%s'?", key, meant);
        }
    }
    for (const LookChoice *choice = embedded_looks.choices; choice->key; choice++) {
        if (json_object_get(look->json, choice->key)) {
            check_word(item_get(look, choice->key), choice->key, choice->words);
        }
    }
}

const char *looks_read(Compiler *compiler, const Item *record, LookWearer wearer, const char *under)
{
    const Item *item = item_get(record, "look");
    const char *look = field_look(item, under, compiler->arena);
    // Otherwise it is absent or refused.
    if (look != under) {
        check_model(json_is_string(item->json) ? item : item_get(item, "model"), wearer);
        check_keys(item);
    }
    return look;
}
