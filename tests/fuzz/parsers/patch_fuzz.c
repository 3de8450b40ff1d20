// The text of a document, and two patches that two authors have made to it at once.
#include "expect.h"
#include "input.h"

#include "format/edit/change.h"
#include "format/edit/equality.h"
#include "format/edit/manuscript.h"
#include "format/edit/merge.h"
#include "format/edit/patch.h"
#include "format/edit/splice.h"

enum {
    // Each `copy` may double the document. More than this would take the time of many inputs.
    MOST_OPERATIONS = 10
};

// Takes over the value.
static void expect_same(json_t *value, json_t *expected, const char *what)
{
    EXPECT(equality_holds(value, expected), what);
    json_decref(value);
}

// NULL if it is refused.
static json_t *apply(json_t *document, json_t *patch, const json_t *unseen, json_t *changes)
{
    Faults faults = {0};
    Arena arena = {0};
    patch_check(item_root(&(Source){&faults, &arena}, patch));
    json_t *result =
        faults.error_count == 0 ? patch_apply(document, patch, unseen, changes, &faults) : NULL;
    expect_faults(&faults, !result);
    arena_free(&arena);
    faults_free(&faults);
    return result;
}

// As they are stored, undone, and pushed to other clients.
static void expect_changes_lead(const json_t *changes, json_t *from, json_t *to)
{
    expect_same(changes_apply(json_incref(from), changes), to, "changes, replayed");
    expect_same(changes_revert(json_incref(to), changes), from, "changes, taken back");
    Writer push = {0};
    changes_write_patch(changes, &push, NULL);
    json_t *patch = json_loads(push.text.items, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *again = json_array();
    expect_same(apply(from, patch, NULL, again), to, push.text.items);
    json_decref(again);
    json_decref(patch);
    writer_free(&push);
}

static void expect_saved(Manuscript manuscript, json_t *root)
{
    Faults faults = {0};
    Text text = splice_text(manuscript_text(manuscript), manuscript.root, root);
    Manuscript saved = manuscript_read("saved.json", text.items, text.count, &faults);
    EXPECT(equality_holds(saved.root, root), text.items);
    Text strict = manuscript_write_strict(manuscript, root);
    expect_same(json_loads(strict.items, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL), root,
                strict.items);
    ARRAY_FREE(&strict);
    manuscript_release(saved);
    ARRAY_FREE(&text);
    faults_free(&faults);
}

// NULL if the patch is refused.
static json_t *edit(Manuscript manuscript, InputPart part, const json_t *unseen, json_t *changes)
{
    json_t *patch = input_parse(part);
    json_t *base = manuscript.root;
    json_t *before = json_deep_copy(base);
    bool is_tried = patch && json_array_size(patch) <= MOST_OPERATIONS;
    json_t *result = is_tried ? apply(base, patch, unseen, changes) : NULL;
    expect_same(before, base, "the revision that was patched");
    if (result) {
        expect_changes_lead(changes, base, result);
        json_t *difference = changes_between(base, result);
        expect_changes_lead(difference, base, result);
        json_decref(difference);
        expect_saved(manuscript, result);
    }
    json_decref(patch);
    return result;
}

static void expect_merged(json_t *base, json_t *ours, json_t *theirs)
{
    json_t *clashes = json_array();
    expect_same(merge_values(base, ours, base, clashes), ours, "only ours has changed");
    expect_same(merge_values(base, base, theirs, clashes), theirs, "only theirs has changed");
    expect_same(merge_values(base, ours, ours, clashes), ours, "both have changed alike");
    EXPECT(json_array_size(clashes) == 0, "there was nothing to clash with");
    json_decref(merge_values(base, ours, theirs, clashes));
    json_decref(clashes);
}

void fuzz(const Input *input)
{
    InputPart file = input_part(input, 0);
    Faults faults = {0};
    Manuscript base = manuscript_read("world.json", file.bytes, file.size, &faults);
    json_t *changes[] = {json_array(), json_array(), json_array()};
    json_t *ours = base.root ? edit(base, input_part(input, 1), NULL, changes[0]) : NULL;
    json_t *theirs = ours ? edit(base, input_part(input, 2), NULL, changes[1]) : NULL;
    if (theirs) {
        expect_merged(base.root, ours, theirs);
        Manuscript revised = manuscript_revise(base, ours);
        json_decref(edit(revised, input_part(input, 2), changes[0], changes[2]));
        manuscript_release(revised);
    }
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        json_decref(changes[i]);
    }
    json_decref(theirs);
    json_decref(ours);
    manuscript_release(base);
    faults_free(&faults);
}
