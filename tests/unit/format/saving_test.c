// Files as people save them: each way of writing a world gives the same model.
#include "describe.h"
#include "support.h"

#include "base/memory.h"

#include <iconv.h>

static void expect_same_world(const char *path, Outcome outcome)
{
    Text file = support_read(path);
    Model *plain = outcome_model(outcome_of_bytes(file.items, file.count));
    Model *variant = outcome_model(outcome);
    Text expected = describe_model(plain);
    support_expect_text(describe_model(variant), text_string(&expected));
    ARRAY_FREE(&expected);
    ARRAY_FREE(&file);
    model_free(plain);
    model_free(variant);
}

static Text replace_all(const char *prefix, const char *from, const char *to)
{
    Text file = support_read(SAMPLER_PATH);
    cr_assert(strstr(file.items, from), "%s", from);
    Text changed = {0};
    text_printf(&changed, "%s", prefix);
    const char *rest = file.items;
    for (const char *at; (at = strstr(rest, from)); rest = at + strlen(from)) {
        text_printf(&changed, "%.*s%s", (int)(at - rest), rest, to);
    }
    text_printf(&changed, "%s", rest);
    ARRAY_FREE(&file);
    return changed;
}

Test(saving, line_ends_comments_commas_and_spellings_of_numbers_change_nothing)
{
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"  ", "\t"},
        {",\n", ", // it's \"noted\", {\n"},
        {"{\n", "{ /* a\n * note */\n"},
        {"\n  }", ",\n  }"},
        {"]]", "],]"},
        {"\": 1,", "\": 1.0,"},
        {"\": 11,", "\": 1.1e1,"},
        {"2s\"", "2 s\""},
        {"2s\"", "2000ms\""},
        {"\"30s\"", "30"},
        {"\"0.5s\"", "\"500 ms\""},
        {"who: wander", "who:\u00a0wander\u00a0"},
        {"ë", "\\u00eb"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Text text = replace_all("", changes[i][0], changes[i][1]);
        expect_same_world(SAMPLER_PATH, outcome_of_bytes(text.items, text.count));
        ARRAY_FREE(&text);
    }
}

Test(saving, any_unicode_encoding_will_do_with_or_without_its_mark)
{
    static const char *const ways[][2] = {
        {"UTF-8", "\uFEFF"}, {"UTF-16LE", "\uFEFF"}, {"UTF-16BE", "\uFEFF"},
        {"UTF-16LE", ""},    {"UTF-16BE", ""},       {"UTF-32LE", "\uFEFF"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Text text = replace_all(ways[i][1], "\n", "\r\n");
        size_t left = text.count;
        size_t room = left * 4;
        char *bytes = MEMORY_NEW(char, room);
        char *in = text.items;
        char *out = bytes;
        iconv_t converter = iconv_open(ways[i][0], "UTF-8");
        cr_assert_eq(iconv(converter, &in, &left, &out, &room), 0);
        iconv_close(converter);
        expect_same_world(SAMPLER_PATH, outcome_of_bytes(bytes, (size_t)(out - bytes)));
        free(bytes);
        ARRAY_FREE(&text);
    }
}

// Jansson keeps keys in the order in which they were set.
static void shuffle_keys(json_t *json, Random *random)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        shuffle_keys(json_array_get(json, i), random);
    }
    for (uint32_t left = (uint32_t)json_object_size(json); left > 0; left--) {
        void *chosen = json_object_iter(json);
        for (uint32_t skipped = random_below(random, left); skipped > 0; skipped--) {
            chosen = json_object_iter_next(json, chosen);
        }
        char *key = memory_strdup(json_object_iter_key(chosen));
        json_t *value = json_incref(json_object_iter_value(chosen));
        shuffle_keys(value, random);
        json_object_del(json, key);
        json_object_set_new(json, key, value);
        free(key);
    }
}

Test(saving, the_order_of_keys_changes_nothing)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        const char *path = seed % 2 ? SAMPLER_PATH : MARKET_PATH;
        json_t *json = support_read_json(path);
        shuffle_keys(json, &(Random){seed});
        expect_same_world(path, outcome_of_json(json));
        json_decref(json);
    }
}

Test(saving, any_text_names_a_type_key_role_object_relation_event_or_line)
{
    static const char *const names[][2] = {
        {"Zoë", "Zoë"},
        {"商人", "商人"},
        {"two words", "'two words'"},
        {"<b>", "'<b>'"},
        {"=1+1", "'=1+1'"},
        {"O'Hara", "'O''Hara'"},
        {"a.b/c~d", "'a.b/c~d'"},
        {"not", "'not'"},
        {"12", "'12'"},
        {"passive x", "'passive x'"},
    };
    static const char world[] =
        "{`walkon`: 1, `ground`: {`size`: [9, 9]},"
        "`types`: {`N`: {`is`: `actor`, `state`: {`N`: true}, `affordances`: {`N`: {}}}},"
        "`objects`: {`N`: {`type`: `N`}}, `relations`: {`N`: [[`N`, `N`]]},"
        "`events`: {`N`: {`roles`: {`N`: `N`}, `pre`: `Q(Q, Q) or not Q.Q`, `post`: `Q.Q`,"
        "`do`: [`Q: say Q`, `Q: Q Q`]}},"
        "`arcs`: {`N`: {`goal`: `Q.Q`, `steps`: {`N`: {`event`: `N`, `cast`: {`N`: `N`}}}}}}";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text text = {0};
        for (const char *at = world; *at; at++) {
            text_printf(&text, "%s",
                        *at == 'N' || *at == 'Q' ? names[i][*at == 'Q'] : (char[]){*at, 0});
        }
        Model *model = outcome_model(outcome_of_text(text.items));
        cr_expect_str_eq(model_object_name(model, 0), names[i][0]);
        cr_expect_str_eq(names_get(&model->symbols, model->nodes[0].arguments[0].value.id),
                         names[i][0]);
        model_free(model);
        ARRAY_FREE(&text);
    }
}
