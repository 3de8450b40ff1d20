#include "format/edit/rebase.h"

#include "format/edit/equality.h"

Rebase rebase_open(const json_t *unseen)
{
    Rebase rebase = {0};
    for (size_t i = 0; i < json_array_size(unseen); i++) {
        Change change = changes_get(unseen, i);
        change.path = json_copy(change.path);
        ARRAY_PUSH(&rebase, change);
    }
    return rebase;
}

void rebase_free(Rebase *rebase)
{
    ARRAY_EACH (Change, change, rebase) {
        json_decref(change->path);
    }
    ARRAY_FREE(rebase);
}

// Whether an index means the same element in a list as in the one that has replaced it.
static bool is_steady(json_t *old, json_t *new, uint32_t index, bool is_resizing)
{
    if (!json_is_array(new) || json_array_size(old) != json_array_size(new)) {
        return false;
    }
    for (uint32_t i = 0; !equality_is_tuple(old) && i < json_array_size(old); i++) {
        if ((i != index || is_resizing) &&
            !equality_holds(json_array_get(old, i), json_array_get(new, i))) {
            return false;
        }
    }
    return true;
}

// The change has replaced or removed something that the path leads into.
static bool survives(Change change, const json_t *path, Touch touch)
{
    size_t length = json_array_size(path);
    for (size_t depth = json_array_size(change.path); depth < length; depth++) {
        const json_t *step = json_array_get(path, depth);
        bool is_resizing = depth + 1 == length && (touch == TOUCH_ADD || touch == TOUCH_REMOVE);
        if (json_is_array(change.old) && path_index(step) != NONE &&
            !is_steady(change.old, change.new, path_index(step), is_resizing)) {
            return false;
        }
        change.old = path_enter(change.old, step);
        change.new = path_enter(change.new, step);
    }
    return true;
}

static void shift(json_t *path, size_t depth, int by)
{
    json_int_t index = path_index(json_array_get(path, depth));
    json_array_set_new(path, depth, json_integer(index + by));
}

// How many elements each adds to the list that its first `depth` steps lead to.
static int growth_by_change(const Change *change, size_t depth)
{
    return depth + 1 == json_array_size(change->path) ? !change->old - !change->new : 0;
}

static int growth_by_touch(const json_t *path, Touch touch, size_t depth)
{
    return depth + 1 == json_array_size(path) ? (touch == TOUCH_ADD) - (touch == TOUCH_REMOVE) : 0;
}

// Each moves the other aside. Of two insertions at one index, the unseen one comes first.
static bool pass(Change *change, json_t *path, Touch touch)
{
    size_t shared = path_count_shared(change->path, path);
    size_t shorter = min_u32(json_array_size(change->path), json_array_size(path));
    size_t depth = shared - (shared == shorter); // where they part, or where one of them ends
    const json_t *step = json_array_get(change->path, depth);
    uint32_t ours = path_index(json_array_get(path, depth));
    if (json_is_integer(step) && ours != NONE) {
        uint32_t theirs = path_index(step);
        int their_growth = growth_by_change(change, depth);
        int our_growth = growth_by_touch(path, touch, depth);
        if (theirs < ours || (theirs == ours && their_growth > 0)) {
            shift(path, depth, their_growth);
            return true;
        }
        if (ours < theirs || our_growth > 0) {
            shift(change->path, depth, our_growth);
            return true;
        }
        if (their_growth < 0) {
            return false;
        }
    }
    if (shared == json_array_size(path) && touch != TOUCH_READ) {
        // The patch overwrites it, so its later operations do not meet it.
        json_decref(change->path);
        change->path = NULL;
        return true;
    }
    return shared < json_array_size(change->path) || survives(*change, path, touch);
}

bool rebase_path(Rebase *rebase, json_t *path, Touch touch)
{
    ARRAY_EACH (Change, change, rebase) {
        if (change->path && !pass(change, path, touch)) {
            return false;
        }
    }
    return true;
}
