// Patches, their rebasing, and merges.
#include "support.h"

#include "base/random.h"
#include "format/edit/change.h"
#include "format/edit/merge.h"
#include "format/edit/patch.h"

#define LIST "{`l`: [`a`, {`m`: [`x`, `y`]}, `c`], `at`: [1, 2], `beats`: {`0`: `p`, `1`: `q`}}"

// Whatever succeeds leaves the document alone, and its changes lead there and back.
static json_t *apply(json_t *document, const json_t *patch, const json_t *unseen, json_t *changes)
{
    Faults faults = {0};
    json_t *before = json_deep_copy(document);
    json_t *result = patch_apply(document, patch, unseen, changes, &faults);
    cr_assert_eq(faults.error_count, result == NULL);
    support_expect_json(document, before);
    if (result) {
        json_t *replayed = changes_apply(json_incref(document), changes);
        support_expect_json(replayed, result);
        replayed = changes_revert(replayed, changes);
        support_expect_json(replayed, before);
        json_decref(replayed);
    }
    json_decref(before);
    faults_free(&faults);
    return result;
}

// Both patches were made for the document. A NULL result is a refusal.
static json_t *apply_both(json_t *document, const json_t *first, const json_t *second)
{
    json_t *unseen = json_array();
    json_t *changes = json_array();
    json_t *between = apply(document, first, NULL, unseen);
    cr_assert(between);
    json_t *result = apply(between, second, unseen, changes);
    json_decref(between);
    json_decref(changes);
    json_decref(unseen);
    return result;
}

// Each case is [first patch, second patch, the members that end up changed or null].
static void expect_cases(const char *ticked_cases)
{
    json_t *document = support_parse(LIST);
    json_t *cases = support_parse(ticked_cases);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *one = json_array_get(cases, i);
        json_t *result = apply_both(document, json_array_get(one, 0), json_array_get(one, 1));
        cr_assert_eq(result == NULL, json_is_null(json_array_get(one, 2)), "case %zu", i);
        json_t *expected = json_copy(document);
        json_object_update(expected, json_array_get(one, 2));
        support_expect_json(result, result ? expected : NULL);
        json_decref(expected);
        json_decref(result);
    }
    json_decref(cases);
    json_decref(document);
}

Test(patch, each_operation_does_what_the_rfc_says)
{
    expect_cases(
        "[[[], [{`op`: `add`, `path`: `/a~1b~0`, `value`: null}], {`a/b~`: null}],"
        " [[], [{`op`: `add`, `path`: `/at/-`, `value`: 3}], {`at`: [1, 2, 3]}],"
        " [[], [{`op`: `add`, `path`: `/at`, `value`: 3}], {`at`: 3}],"
        " [[], [{`op`: `add`, `path`: `/at/3`, `value`: 3}], null],"
        " [[], [{`op`: `add`, `path`: `/at/01`, `value`: 3}], null],"
        " [[], [{`op`: `add`, `path`: `/no/x`, `value`: 3}], null],"
        " [[], [{`op`: `replace`, `path`: `/no`, `value`: 3}], null],"
        " [[], [{`op`: `remove`, `path`: `/at/-`}], null],"
        " [[], [{`op`: `remove`, `path`: ``}], null],"
        " [[], [{`op`: `move`, `from`: `/at/0`, `path`: `/at/1`}], {`at`: [2, 1]}],"
        " [[], [{`op`: `move`, `from`: `/l/0`, `path`: `/l/0/m`}], null],"
        " [[], [{`op`: `copy`, `from`: `/at`, `path`: `/to`}, {`op`: `remove`, `path`: `/to/0`}],"
        "  {`to`: [2]}],"
        " [[], [{`op`: `test`, `path`: `/at`, `value`: [1.0, 2]}], {}],"
        " [[], [{`op`: `remove`, `path`: `/l`}, {`op`: `test`, `path`: `/at/0`, `value`: `1`}], "
        "null]]");
}

Test(patch, an_index_is_rebased_or_refused)
{
    expect_cases(
        "[[[{`op`: `remove`, `path`: `/l/0`}], [{`op`: `remove`, `path`: `/l/1/m/0`}],"
        "  {`l`: [{`m`: [`y`]}, `c`]}],"
        " [[{`op`: `remove`, `path`: `/l/1`}], [{`op`: `remove`, `path`: `/l/1`}], null],"
        " [[{`op`: `remove`, `path`: `/l/1`}], [{`op`: `add`, `path`: `/l/1`, `value`: `b`}],"
        "  {`l`: [`a`, `b`, `c`]}],"
        " [[{`op`: `replace`, `path`: `/l`, `value`: [`c`, `a`, `b`]}],"
        "  [{`op`: `remove`, `path`: `/l/0`}], null],"
        " [[{`op`: `replace`, `path`: `/at`, `value`: [5, 6]}],"
        "  [{`op`: `replace`, `path`: `/at/0`, `value`: 7}], {`at`: [7, 6]}],"
        " [[{`op`: `remove`, `path`: `/beats/0`}],"
        "  [{`op`: `replace`, `path`: `/beats/1`, `value`: `r`}], {`beats`: {`1`: `r`}}]]");
}

// Inserts and removes numbers that are never used twice, and notes what it has done to each.
static json_t *draw_patch(const json_t *list, Random *random, int *next, json_t *removed)
{
    json_t *patch = json_array();
    json_t *seen = json_copy((json_t *)list);
    for (uint32_t left = 1 + random_below(random, 4); left > 0; left--) {
        uint32_t index = random_below(random, (uint32_t)json_array_size(seen) + 1);
        json_t *path = json_sprintf("/%u", index);
        if (index < json_array_size(seen) && random_below(random, 2)) {
            json_array_append(removed, json_array_get(seen, index));
            json_array_remove(seen, index);
            json_array_append_new(patch, json_pack("{s:s, s:o}", "op", "remove", "path", path));
        } else {
            json_array_insert_new(seen, index, json_integer(*next));
            json_array_append_new(
                patch, json_pack("{s:s, s:o, s:i}", "op", "add", "path", path, "value", (*next)++));
        }
    }
    json_decref(seen);
    return patch;
}

Test(patch, random_rebased_removals_hit_just_what_their_authors_saw)
{
    Random random = random_stream(1, "patch", "rebase");
    json_t *list = support_parse("[0, 1, 2, 3, 4, 5]");
    uint32_t applied_count = 0;
    for (int round = 0; round < 2000; round++) {
        int next = (int)json_array_size(list);
        json_t *removed = json_array();
        json_t *first = draw_patch(list, &random, &next, removed);
        json_t *second = draw_patch(list, &random, &next, removed);
        json_t *result = apply_both(list, first, second);
        json_array_extend(removed, result);
        uint64_t once = 0;
        uint64_t twice = 0;
        for (size_t i = 0; i < json_array_size(removed); i++) {
            uint64_t bit = UINT64_C(1) << json_integer_value(json_array_get(removed, i));
            twice |= once & bit;
            once |= bit;
        }
        // It is refused only when both remove the same.
        cr_assert(result ? !twice && once == (UINT64_C(1) << next) - 1 : twice != 0);
        applied_count += result != NULL;
        json_decref(result);
        json_decref(second);
        json_decref(first);
        json_decref(removed);
    }
    cr_assert_gt(applied_count, 1000);
    json_decref(list);
}

Test(patch, a_patch_cannot_blow_a_world_up)
{
    json_t *document = support_parse(LIST);
    json_t *patch = json_array();
    for (int i = 0; i < 100; i++) {
        json_array_append_new(patch, support_parse("{`op`: `copy`, `from`: ``, `path`: `/l/-`}"));
    }
    json_t *changes = json_array();
    cr_assert_null(apply(document, patch, NULL, changes));
    json_decref(changes);
    json_decref(patch);
    json_decref(document);
}

Test(merge, both_sides_survive_and_a_clash_keeps_both_versions)
{
    // Base, ours, theirs, the result and the clashes.
    json_t *cases = support_parse(
        "[[{`a`: 1, `b`: 1}, {`a`: 2, `b`: 1}, {`a`: 1.0, `c`: 3}, {`a`: 2, `c`: 3}, []],"
        " [{}, {`z`: {`a`: 1}}, {`z`: {`b`: 1}}, {`z`: {`a`: 1, `b`: 1}}, []],"
        " [[`a`, `b`, `c`], [`x`, `a`, `B`, `c`], [`a`, `b`, `C`], [`x`, `a`, `B`, `C`], []],"
        " [[`a`], [`a`, `b`], [`a`, `c`], [`a`, `b`, `c`], []],"
        " [[`a`, `b`], [`b`], [`a`], [], []],"
        " [[{`a`: 1}], [{`a`: 2}], [{`a`: 1, `b`: 1}], [{`a`: 2, `b`: 1}], []],"
        " [{`at`: [1, 1]}, {`at`: [2, 1]}, {`at`: [1, 2]}, {`at`: [2, 1]},"
        "  [{`pointer`: `/at`, `ours`: [2, 1], `theirs`: [1, 2]}]],"
        " [{`o`: {`a`: 1}}, {`o`: {`a`: 2}}, {}, {`o`: {`a`: 2}}, [{`pointer`: `/o`, `ours`: {`a`: "
        "2}}]],"
        " [[`a`, `b`], [`a`, `B`], [`a`], [`a`, `B`],"
        "  [{`pointer`: ``, `ours`: [`a`, `B`], `theirs`: [`a`]}]]]");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *one = json_array_get(cases, i);
        json_t *clashes = json_array();
        json_t *merged = merge_values(json_array_get(one, 0), json_array_get(one, 1),
                                      json_array_get(one, 2), clashes);
        support_expect_json(merged, json_array_get(one, 3));
        support_expect_json(clashes, json_array_get(one, 4));
        json_decref(merged);
        json_decref(clashes);
    }
    json_decref(cases);
}
