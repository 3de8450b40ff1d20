#include "net/desk/lineage.h"

#include "format/edit/change.h"
#include "format/edit/comments.h"
#include "format/edit/equality.h"
#include "format/edit/merge.h"
#include "format/edit/patch.h"

enum {
    // Beyond either, the oldest writes count as one.
    MOST_STEPS = 256,
    MOST_STEP_BYTES = 1 << 20,
    // The index of the version that the last outside save left.
    LAST_SAVE = 1,
};

static json_t *steps_of(const json_t *lineage)
{
    return json_object_get(lineage, "steps");
}

// The documents before, between and after the steps.
static json_t *list_versions(const json_t *steps, json_t *last)
{
    json_t *versions = json_pack("[O]", last);
    for (size_t i = json_array_size(steps); i-- > 0;) {
        last = changes_revert(json_incref(last), json_array_get(steps, i));
        json_array_insert_new(versions, 0, last);
    }
    return versions;
}

static json_t *start_from(json_t *earlier, Manuscript held)
{
    return json_pack("{s:[o], s:o}", "steps", changes_between(earlier, held.root), "comments",
                     comments_list(manuscript_text(held)));
}

json_t *lineage_start(Manuscript held)
{
    return start_from(held.root, held);
}

static void join_oldest_writes(json_t *steps, json_t *last)
{
    json_t *after = json_incref(last);
    for (size_t i = json_array_size(steps) - 1; i > LAST_SAVE + 1; i--) {
        after = changes_revert(after, json_array_get(steps, i));
    }
    json_t *before = changes_revert(json_incref(after), json_array_get(steps, LAST_SAVE + 1));
    before = changes_revert(before, json_array_get(steps, LAST_SAVE));
    json_array_set_new(steps, LAST_SAVE, changes_between(before, after));
    json_array_remove(steps, LAST_SAVE + 1);
    json_decref(before);
    json_decref(after);
}

json_t *lineage_after_write(const json_t *lineage, Manuscript held, Manuscript written)
{
    json_t *steps = json_copy(steps_of(lineage));
    json_array_append_new(steps, changes_between(held.root, written.root));
    while (json_array_size(steps) > LAST_SAVE + 1 &&
           (json_array_size(steps) > MOST_STEPS || patch_weigh(steps, 0) > MOST_STEP_BYTES)) {
        join_oldest_writes(steps, written.root);
    }
    return json_pack("{s:o, s:O}", "steps", steps, "comments",
                     json_object_get(lineage, "comments"));
}

static bool has_element(const json_t *list, json_t *element)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (equality_holds(json_array_get(list, i), element)) {
            return true;
        }
    }
    return false;
}

// Whether `saved` has any of what makes `new` differ from `old`.
static bool has_seen(json_t *saved, json_t *old, json_t *new)
{
    if (old == new) {
        return false;
    }
    if (!json_is_object(saved) || !json_is_object(new)) {
        bool is_seen = equality_holds(saved, new);
        if (!is_seen && json_is_array(saved) && json_is_array(old) && json_is_array(new) &&
            !equality_is_tuple(new)) {
            json_t *changes = changes_between(old, new);
            for (size_t i = 0; !is_seen && i < json_array_size(changes); i++) {
                json_t *put = changes_get(changes, i).new;
                is_seen = has_element(saved, put) && !has_element(old, put);
            }
            json_decref(changes);
        }
        return is_seen && !equality_holds(old, new);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (new, key, value) {
        if (has_seen(json_object_get(saved, key), json_object_get(old, key), value)) {
            return true;
        }
    }
    json_object_foreach (old, key, value) {
        if (!json_object_get(new, key) && !json_object_get(saved, key)) {
            return true;
        }
    }
    return false;
}

// Each is compared with the last that was seen, and not with its neighbour, since an edit and its
// undo leave nothing to see.
static size_t find_last_seen(const json_t *versions, json_t *saved)
{
    size_t seen = 0;
    for (size_t i = 1; i < json_array_size(versions); i++) {
        json_t *version = json_array_get(versions, i);
        seen = has_seen(saved, json_array_get(versions, seen), version) ? i : seen;
    }
    return seen;
}

// With no value and no comment of its own, a save can mean nothing else.
static bool only_takes_back(const json_t *lineage, const json_t *versions, Manuscript held,
                            Manuscript saved)
{
    json_t *known = comments_list(manuscript_text(held));
    json_object_update(known, json_object_get(lineage, "comments"));
    json_t *comments = comments_list(manuscript_text(saved));
    bool is_so = comments_include(known, comments) && has_element(versions, saved.root);
    json_decref(comments);
    json_decref(known);
    return is_so;
}

// What the last save left, but without those of its edits that this one takes right back.
static json_t *find_doubts(const json_t *versions, json_t *saved)
{
    json_t *last = json_array_get(versions, LAST_SAVE);
    json_t *restored = merge_values(json_array_get(versions, 0), saved, last, NULL);
    json_t *doubts = merge_values(restored, last, saved, NULL);
    json_decref(restored);
    return doubts;
}

json_t *lineage_after_save(const json_t *lineage, Manuscript held, Manuscript saved,
                           Descent *descent)
{
    json_t *versions = list_versions(steps_of(lineage), held.root);
    size_t seen = find_last_seen(versions, saved.root);
    json_t *base = only_takes_back(lineage, versions, held, saved)
                       ? held.root
                       : json_array_get(versions, seen > LAST_SAVE ? seen : LAST_SAVE);
    descent->base = json_incref(base);
    descent->doubts =
        seen == 0 ? json_incref(json_array_get(versions, 0)) : find_doubts(versions, saved.root);
    // The save as it would be without the last run of edits that any save has seen.
    json_t *earlier = merge_values(
        base, saved.root, json_array_get(versions, seen > LAST_SAVE ? LAST_SAVE : 0), NULL);
    json_t *next = start_from(earlier, saved);
    json_decref(earlier);
    json_decref(versions);
    return next;
}
