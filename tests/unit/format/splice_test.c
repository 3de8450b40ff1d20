// Saving into the author's own text.
#include "support.h"

#include "base/random.h"
#include "format/edit/change.h"
#include "format/edit/splice.h"
#include "format/json/encoding.h"

#define MESSY                                                                              \
    "// top\r\n{ `a` /* k */ : [ 1.0, /* in */ `s//`, {`x`: [], `y`: {/* none */}}, ], "   \
    "// after a\r\n\t`b`: {\r\n\t\t// head\r\n\t\t`c`: [`p`,`q`] // c\r\n\t\t, `d`: 2e0, " \
    "`e`: [ // open\r\n `r` // r\r\n ]\r\n\t\t// foot\r\n\t}}  // end"

static json_t *read_text(const char *text)
{
    Faults faults = {0};
    Document document;
    cr_assert(document_read("w.json", text, strlen(text), &document, &faults), "%s", text);
    json_t *json = json_incref(document.root);
    document_free(&document);
    return json;
}

static void expect_spliced(const char *ticked, const char *ticked_patch, const char *ticked_result)
{
    char *text = support_untick(ticked);
    char *expected = support_untick(ticked_result);
    json_t *old = read_text(text);
    json_t *new = json_deep_copy(old);
    support_patch(new, support_parse(ticked_patch));
    support_expect_text(splice_text(text, old, new), expected);
    json_decref(new);
    json_decref(old);
    free(expected);
    free(text);
}

Test(splice, only_what_has_changed_is_written)
{
    expect_spliced(MESSY, "{`b`: {`d`: 2}}", MESSY);
    expect_spliced("{`at`: [1.50,  2], /* x */ `b`: 1,}", "{`at`: [1.5, 0.1]}",
                   "{`at`: [1.50,  0.1], /* x */ `b`: 1,}");
    expect_spliced("{\r\n\t`a`: 1 // one\r\n}", "{`b`: [1, 2]}",
                   "{\r\n\t`a`: 1, // one\r\n\t`b`: [1, 2]\r\n}");
    expect_spliced("{\n  // Heading\n  `a`: 1, // of a\n  `b`: 2,\n  `c`: 3\n}",
                   "{`a`: null, `c`: null}", "{\n  // Heading\n  `b`: 2\n}");
    expect_spliced("{\n  `a`: {`x`: 1}, // kept\n  `b`: 2\n}", "{`a`: null, `z`: {`x`: 1}}",
                   "{\n  `z`: {`x`: 1}, // kept\n  `b`: 2\n}");
    expect_spliced("{`l`: [`a`, `b`, `c`]}", "{`l`: [`x`, `a`, `c`]}", "{`l`: [`x`, `a`, `c`]}");
    expect_spliced("{`l`: [\n  `a`,\n  `b`\n]}", "{`l`: [`x`, `a`, `b`]}",
                   "{`l`: [\n  `x`,\n  `a`,\n  `b`\n]}");
    expect_spliced("{\n  `objects`: {}\n}", "{`objects`: {`ann`: {`at`: [1, 2]}}}",
                   "{\n  `objects`: {\n    `ann`: {`at`: [1, 2]}\n  }\n}");
}

static void mutate(json_t *json, Random *random)
{
    uint32_t count = (uint32_t)(json_array_size(json) + json_object_size(json));
    uint32_t index = random_below(random, count + 1);
    void *member = json_object_iter(json);
    for (uint32_t i = 0; i < index; i++) {
        member = json_object_iter_next(json, member);
    }
    json_t *child = member ? json_object_iter_value(member) : json_array_get(json, index);
    uint32_t way = random_below(random, 4);
    if (way < 3 && (json_is_array(child) || json_is_object(child))) {
        mutate(child, random);
    } else if (child && way % 2) {
        (void)(member ? json_object_del(json, json_object_iter_key(member))
                      : json_array_remove(json, index));
    } else {
        json_t *values = support_parse("[0.3, `t\\`/*`, [], {`k`: {`j`: [`u`, `v`]}}, null]");
        json_t *value = json_array_get(values, random_below(random, 5));
        char key[] = {(char)('a' + random_below(random, 8)), '\0'};
        (void)(json_is_array(json) ? json_array_insert(json, index, value)
                                   : json_object_set(json, key, value));
        json_decref(values);
    }
}

Test(splice, any_changes_read_back_as_they_were_made)
{
    Random random = random_stream(1, "splice", "changes");
    char *messy = support_untick(MESSY);
    Text text = {0};
    for (int round = 0; round < 4000; round++) {
        if (round % 4 == 0) {
            text.count = 0;
            text_printf(&text, "%s", messy);
        }
        json_t *old = read_text(text.items);
        json_t *new = json_deep_copy(old);
        for (uint32_t left = 1 + random_below(&random, 4); left > 0; left--) {
            mutate(new, &random);
        }
        Text spliced = splice_text(text.items, old, new);
        ARRAY_FREE(&text);
        text = spliced;
        json_t *changes = changes_between(old, new);
        json_t *results[] = {read_text(text.items), changes_apply(old, changes)};
        for (size_t i = 0; i < COUNT_OF(results); i++) {
            support_expect_json(results[i], new);
            json_decref(results[i]);
        }
        json_decref(changes);
        json_decref(new);
    }
    ARRAY_FREE(&text);
    free(messy);
}

Test(splice, a_text_goes_back_into_its_encoding)
{
    static const char utf16[] = "\xff\xfe[\0\"\0\xeb\0\"\0]\0\r\0\n";
    Text text = {0};
    Text bytes = {0};
    cr_assert_null(encoding_decode(utf16, sizeof utf16, &text));
    encoding_encode(encoding_detect(utf16, sizeof utf16), text.items, &bytes);
    cr_assert_eq(bytes.count, sizeof utf16);
    cr_assert_arr_eq(bytes.items, utf16, sizeof utf16);
    support_expect_text(text, "[\"ë\"]\r\n");
    ARRAY_FREE(&bytes);
}
