// Each mistake is reported once, in its place and with a hint.
#include "support.h"

// A row of mistakes.json is a pointer, a value to put there in the sampler, the rest of the
// fault's pointer, and words from its message.
Test(faults, each_mistake_alone_gives_one_fault)
{
    json_t *rows = support_read_json("tests/unit/format/mistakes.json");
    size_t number = 0;
    json_t *row = NULL;
    json_array_foreach (rows, number, row) {
        const char *path = NULL;
        const char *rest = NULL;
        const char *words = NULL;
        json_t *patch = NULL;
        cr_assert_eq(json_unpack(row, "[sOss!]", &path, &patch, &rest, &words), 0, "row %zu",
                     number);
        for (const char *end = path + strlen(path), *at = end; at-- > path;) {
            if (*at == '/') {
                patch = json_pack("{s%o}", at + 1, (size_t)(end - at - 1), patch);
                end = at;
            }
        }
        Text pointer = {0};
        text_printf(&pointer, "%s%s", path, rest);
        Outcome outcome = outcome_of_patch(patch);
        outcome_expect_fault(&outcome, text_string(&pointer), words);
        outcome_free(&outcome);
        ARRAY_FREE(&pointer);
    }
    json_decref(rows);
}

static void expect_report(const char *ticked, const char *report)
{
    Outcome outcome = outcome_of_text(ticked);
    cr_expect_null(outcome.model);
    cr_expect(strcmp(text_string(&outcome.report), report) == 0, "got:\n%s",
              text_string(&outcome.report));
    outcome_free(&outcome);
}

Test(faults, all_come_in_one_pass_in_the_order_of_the_file)
{
    expect_report(
        "{`walkon`: 1, // a note\r\n"
        " `arcs`: {`a/b`: {`steps`: {`s`: {`event`: `walk`}}}},\r\n"
        " `ground`: {`size`: [9, 9], `size`: [8, 8]},\r\n"
        " `objects`: {`Zoë`: {`type`: `actor`, `haeding`: 90}},\r\n"
        " `events`: {`Walk`: {`roles`: {`é`: `actor`}, `do`: [`\\u00e9: wandr`]}}}",
        "w.json:2:44: /arcs/a~1b/steps/s/event: unknown event 'walk'; did you mean 'Walk'?\n"
        "w.json:3:29: /ground/size: the key \"size\" is repeated from line 3, column 13; keep one "
        "of the two\n"
        "w.json:4:39: /objects/Zoë/haeding: unknown key 'haeding'; did you mean 'heading'?\n"
        "w.json:5:63: /events/Walk/do/0: unknown verb 'wandr'; did you mean 'wander'?\n");
}

Test(faults, a_newer_version_is_refused_without_judging_the_rest)
{
    expect_report("{`walkon`: 2, `terrain`: 5}",
                  "w.json:1:12: /walkon: this world is in format version 2, but this Walkon reads "
                  "only version 1; use a newer Walkon\n");
}

Test(faults, what_is_no_world_at_all_says_what_it_is)
{
    static const char *const cases[][3] = {
        {"", "", "the file is empty"},
        {"[1]", "", "expected a world"},
        {"{`walkon`: 1, `ground`: {`size`: [1", "/ground/size", "the file was cut short"},
        {"{`walkon`: 1 `ground`: {}}", "", "a missing comma"},
        {"{`title`: `caf\xe9`}", "", "save the file as UTF-8"},
        {"{`seed`: NaN}", "/seed", "write a number in digits"},
        {"{} /* open", "", "this comment never closes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = outcome_of_text(cases[i][0]);
        outcome_expect_fault(&outcome, cases[i][1], cases[i][2]);
        outcome_free(&outcome);
    }
}
