#include "format/edit/merge.h"

#include "format/edit/equality.h"
#include "format/edit/path.h"

typedef struct {
    json_t *path; // in the result
    json_t *clashes;
} Merger;

// Each is NULL where that side has nothing.
typedef struct {
    json_t *base;
    json_t *ours;
    json_t *theirs;
} Sides;

// One side has made the elements of the base from `first` up to `end` into its own from
// `own_first` up to `own_end`.
typedef struct {
    uint32_t first;
    uint32_t end;
    uint32_t own_first;
    uint32_t own_end;
} Hunk;

typedef ARRAY(Hunk) Hunks;

static json_t *merge(Merger *merger, Sides sides);

// Takes over the step.
static json_t *merge_at(Merger *merger, json_t *step, Sides sides)
{
    json_array_append_new(merger->path, step);
    json_t *merged = merge(merger, sides);
    path_pop(merger->path);
    return merged;
}

static json_t *merge_members(Merger *merger, Sides sides)
{
    json_t *keys = json_copy(sides.ours);
    json_object_update_missing(keys, sides.theirs);
    json_t *merged = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (keys, key, value) {
        value = merge_at(merger, json_string(key),
                         (Sides){json_object_get(sides.base, key), json_object_get(sides.ours, key),
                                 json_object_get(sides.theirs, key)});
        if (value) {
            json_object_set_new(merged, key, value);
        }
    }
    json_decref(keys);
    return merged;
}

// A stretch that has kept its length is a hunk for each element, so that each can merge by itself.
static Hunks find_hunks(json_t *base, json_t *side)
{
    IdArray places = equality_align(base, side);
    ARRAY_PUSH(&places, (uint32_t)json_array_size(side));
    Hunks hunks = {0};
    Hunk hunk = {0};
    for (; hunk.end < places.count; hunk.end++) {
        hunk.own_end = places.items[hunk.end];
        if (hunk.own_end == NONE) {
            continue;
        }
        bool is_in_place = hunk.end - hunk.first == hunk.own_end - hunk.own_first;
        for (; is_in_place && hunk.first < hunk.end; hunk.first++, hunk.own_first++) {
            ARRAY_PUSH(&hunks,
                       (Hunk){hunk.first, hunk.first + 1, hunk.own_first, hunk.own_first + 1});
        }
        if (!is_in_place) {
            ARRAY_PUSH(&hunks, hunk);
        }
        hunk.first = hunk.end + 1;
        hunk.own_first = hunk.own_end + 1;
    }
    ARRAY_FREE(&places);
    // One beyond the end, so that there is always a next.
    ARRAY_PUSH(&hunks, (Hunk){NONE, NONE});
    return hunks;
}

static json_t *slice(const json_t *list, uint32_t first, uint32_t end)
{
    json_t *part = json_array();
    for (uint32_t i = first; i < end; i++) {
        json_array_append(part, json_array_get(list, i));
    }
    return part;
}

static void append_slice(json_t *merged, const json_t *list, uint32_t first, uint32_t end)
{
    json_t *part = slice(list, first, end);
    json_array_extend(merged, part);
    json_decref(part);
}

// Both sides have changed the very same stretch. False if they cannot both have their way.
static bool merge_hunks(Merger *merger, Sides lists, const Hunk *our, const Hunk *their,
                        json_t *merged)
{
    json_t *ours = slice(lists.ours, our->own_first, our->own_end);
    json_t *theirs = slice(lists.theirs, their->own_first, their->own_end);
    bool is_merged = true;
    if (equality_holds(ours, theirs)) {
        json_array_extend(merged, ours);
    } else if (our->first == our->end) {
        json_array_extend(merged, ours);
        json_array_extend(merged, theirs);
    } else if (json_array_size(ours) == 1 && json_array_size(theirs) == 1 &&
               our->first + 1 == our->end) {
        Sides elements = {json_array_get(lists.base, our->first), json_array_get(ours, 0),
                          json_array_get(theirs, 0)};
        json_t *step = json_integer((json_int_t)json_array_size(merged));
        json_array_append_new(merged, merge_at(merger, step, elements));
    } else {
        is_merged = false;
    }
    json_decref(ours);
    json_decref(theirs);
    return is_merged;
}

// NULL if the two sides' hunks overlap.
static json_t *merge_elements(Merger *merger, Sides lists)
{
    Hunks our_hunks = find_hunks(lists.base, lists.ours);
    Hunks their_hunks = find_hunks(lists.base, lists.theirs);
    const Hunk *our = our_hunks.items;
    const Hunk *their = their_hunks.items;
    json_t *merged = json_array();
    bool is_merged = true;
    for (uint32_t done = 0; is_merged;) {
        uint32_t next = min_u32(our->first, their->first);
        append_slice(merged, lists.base, done, min_u32(next, json_array_size(lists.base)));
        if (next == NONE) {
            break;
        }
        done = min_u32(our->end, their->end);
        if (our->first == their->first && our->end == their->end) {
            is_merged = merge_hunks(merger, lists, our++, their++, merged);
        } else if (our->end <= their->first) {
            append_slice(merged, lists.ours, our->own_first, our->own_end);
            our++;
        } else {
            is_merged = their->end <= our->first;
            append_slice(merged, lists.theirs, their->own_first, their->own_end);
            their++;
        }
    }
    ARRAY_FREE(&our_hunks);
    ARRAY_FREE(&their_hunks);
    if (!is_merged) {
        json_decref(merged);
        return NULL;
    }
    return merged;
}

static json_t *keep_ours(Merger *merger, Sides sides)
{
    Text pointer = {0};
    path_append_pointer(merger->path, &pointer);
    json_array_append_new(merger->clashes,
                          json_pack("{s:s, s:O*, s:O*}", "pointer", text_string(&pointer), "ours",
                                    sides.ours, "theirs", sides.theirs));
    ARRAY_FREE(&pointer);
    return json_incref(sides.ours);
}

static json_t *merge(Merger *merger, Sides sides)
{
    if (equality_holds(sides.base, sides.theirs) || equality_holds(sides.ours, sides.theirs)) {
        return json_incref(sides.ours);
    }
    if (equality_holds(sides.base, sides.ours)) {
        return json_incref(sides.theirs);
    }
    if (json_is_object(sides.ours) && json_is_object(sides.theirs)) {
        return merge_members(merger, sides);
    }
    bool are_lists = json_is_array(sides.ours) && json_is_array(sides.theirs) &&
                     json_is_array(sides.base) && !equality_is_tuple(sides.ours);
    json_t *merged = are_lists ? merge_elements(merger, sides) : NULL;
    return merged ? merged : keep_ours(merger, sides);
}

json_t *merge_values(json_t *base, json_t *ours, json_t *theirs, json_t *clashes)
{
    Merger merger = {json_array(), clashes};
    json_t *merged = merge(&merger, (Sides){base, ours, theirs});
    json_decref(merger.path);
    return merged;
}
