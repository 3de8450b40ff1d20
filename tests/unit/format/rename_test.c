#include "support.h"

#include "format/edit/namesake.h"
#include "format/edit/path.h"
#include "format/edit/rename.h"

static json_t *rename_or_fault(json_t *world, const char *pointer, const char *to, Faults *faults)
{
    json_t *renamings = json_array();
    json_t *renamed = rename_in_world(world, pointer, to, renamings, faults);
    json_decref(renamings);
    return renamed;
}

static void expect_renamed(const char *pointer, const char *to, const char *place,
                           const char *ticked_list)
{
    json_t *world = support_read_json(SAMPLER_PATH);
    Faults faults = {0};
    json_t *renamed = rename_or_fault(world, pointer, to, &faults);
    cr_assert(renamed, "%s", faults.list.items[0].message);
    json_t *path = path_parse(place);
    json_t *expected = support_parse(ticked_list);
    support_expect_json(path_follow(renamed, path), json_array_get(expected, 0));
    json_decref(expected);
    json_decref(path);
    json_decref(renamed);
    json_decref(world);
}

Test(rename, references_follow_in_lines_and_in_names_that_are_made_from_it)
{
    expect_renamed("/objects/clerk", "O'Hara 2", "/events/Settle/do/1",
                   "[`debtor: Pay creditor witness='O''Hara 2' pause=2s`]");
    expect_renamed("/objects/hand", "tar", "/relations/owes/1", "[[`clerk`, `tar_7`]]");
    expect_renamed("/types/sailor", "old salt", "/events/Chat/roles/others",
                   "[`implicit 0..3 old salt`]");
    expect_renamed("/types/sailor/state/laden", "full_up", "/events/Chat/pre/1",
                   "[`not (a.full_up and b.full_up)`]");
    expect_renamed("/events/Rest/roles/at", "not", "/events/Rest/pre", "[`not 'not'.taken`]");
    expect_renamed("/events/Chat/roles/a", "first", "/events/Chat/do/0",
                   "[{`tree`: `Greet`, `with`: {`a`: `first`}}]");
    expect_renamed("/trees/Greet/roles/a", "host", "/events/Chat/do/0",
                   "[{`tree`: `Greet`, `with`: {`host`: `a`}}]");
    expect_renamed("/events/Roam/category", "lazy", "/events/Rest/category", "[`lazy`]");
    expect_renamed("/conditions/late", "dark", "/conditions/envies(a, b)/1", "[`not dark`]");
    expect_renamed("/objects/hand", "tar", "/cameras/close/follows", "[[`clerk`, `tar_7`]]");
    expect_renamed("/arcs/payday/steps/pay", "settle", "/shots/pay/step", "[`settle`]");
}

// A rename that misses a reference leaves a fault, and so is refused.
static void rename_everything(const char *path, uint32_t stride)
{
    json_t *world = support_read_json(path);
    References references = {0};
    Faults faults = {0};
    model_free(world_compile(world, &references, &faults));
    uint32_t count = 0;
    ARRAY_EACH (const Reference, reference, &references.list) {
        if (!reference->is_declaration || !reference->pointer || count++ % stride != 0) {
            continue;
        }
        faults_free(&faults);
        const char *to = strcmp(reference->kind, "condition") == 0 ? "ünused" : "it's \\ new";
        json_t *renamed = rename_or_fault(world, reference->pointer, to, &faults);
        const char *why = renamed ? "" : faults.list.items[0].message;
        // The last is said of an entry that only changes one member of a family.
        cr_expect(renamed || strstr(why, "the library has") || strstr(why, "'type' is missing"),
                  "%s: %s: %s", path, reference->pointer, why);
        json_decref(renamed);
    }
    cr_assert_gt(count, 20);
    faults_free(&faults);
    references_free(&references);
    json_decref(world);
}

Test(rename, whatever_a_world_declares_can_be_renamed)
{
    rename_everything(SAMPLER_PATH, 1);
    rename_everything("server/worlds/village.json", 29);
}

Test(rename, a_name_that_is_taken_or_would_mean_something_else_is_refused)
{
    static const char *const cases[][3] = {
        {"/objects/clerk", "hand", "is taken"},
        {"/objects/clerk", "hand_3", "means something else"},
        {"/conditions/late", "too late", "would not do"},
        {"/objects/clerk", "creditor", "means something else"},
        {"/ground/size", "area", "not the place of a name"},
    };
    json_t *world = support_read_json(SAMPLER_PATH);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Faults faults = {0};
        cr_assert_null(rename_or_fault(world, cases[i][0], cases[i][1], &faults), "%zu", i);
        cr_assert(strstr(faults.list.items[0].message, cases[i][2]), "%s",
                  faults.list.items[0].message);
        faults_free(&faults);
    }
    json_decref(world);
}

Test(rename, the_uses_of_a_name_are_listed)
{
    json_t *world = support_read_json(SAMPLER_PATH);
    Namesake namesake;
    cr_assert(namesake_open(&namesake, world, "/trees/Greet", &(Faults){0}));
    json_t *uses = namesake_list_uses(&namesake);
    json_t *expected = support_parse("[`/events/Chat/do/0/tree`, `/events/Chat/do/1/tree`]");
    support_expect_json(uses, expected);
    json_decref(expected);
    json_decref(uses);
    namesake_close(&namesake);
    json_decref(world);
}
