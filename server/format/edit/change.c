#include "format/edit/change.h"

#include "format/edit/equality.h"

static json_t *make_own(json_t *json)
{
    if (__atomic_load_n(&json->refcount, __ATOMIC_ACQUIRE) == 1) {
        return json;
    }
    json_t *copy = json_copy(json);
    json_decref(json);
    return copy;
}

static void put(json_t *container, const json_t *step, json_t *value)
{
    if (json_is_array(container)) {
        json_array_set_new(container, path_index(step), value);
    } else {
        json_object_set_new(container, json_string_value(step), value);
    }
}

static json_t *apply_from(json_t *value, Change change, size_t depth)
{
    const json_t *step = json_array_get(change.path, depth);
    if (!step) {
        json_decref(value);
        return json_incref(change.new);
    }
    value = make_own(value);
    if (depth + 1 < json_array_size(change.path) || (change.old && change.new)) {
        // The container lets go first, or the child would never have just one holder.
        json_t *child = json_incref(path_enter(value, step));
        put(value, step, json_null());
        put(value, step, apply_from(child, change, depth + 1));
    } else if (json_is_array(value) && change.new) {
        json_array_insert(value, path_index(step), change.new);
    } else if (json_is_array(value)) {
        json_array_remove(value, path_index(step));
    } else if (change.new) {
        json_object_set(value, json_string_value(step), change.new);
    } else {
        json_object_del(value, json_string_value(step));
    }
    return value;
}

json_t *change_apply(json_t *root, Change change)
{
    return apply_from(root, change, 0);
}

Change changes_get(const json_t *changes, size_t index)
{
    const json_t *change = json_array_get(changes, index);
    return (Change){json_object_get(change, "path"), json_object_get(change, "old"),
                    json_object_get(change, "new")};
}

void changes_add(json_t *changes, Change change)
{
    json_array_append_new(changes, json_pack("{s:o, s:O*, s:O*}", "path", json_copy(change.path),
                                             "old", change.old, "new", change.new));
}

json_t *changes_apply(json_t *root, const json_t *changes)
{
    for (size_t i = 0; i < json_array_size(changes); i++) {
        root = change_apply(root, changes_get(changes, i));
    }
    return root;
}

json_t *changes_revert(json_t *root, const json_t *changes)
{
    for (size_t i = json_array_size(changes); i-- > 0;) {
        Change change = changes_get(changes, i);
        root = change_apply(root, (Change){change.path, change.new, change.old});
    }
    return root;
}

static void compare(json_t *changes, Change change);

// Takes over the step.
static void compare_at(json_t *changes, json_t *path, json_t *step, json_t *old, json_t *new)
{
    json_array_append_new(path, step);
    compare(changes, (Change){path, old, new});
    path_pop(path);
}

static void compare_members(json_t *changes, Change change)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (change.old, key, value) {
        json_t *new = json_object_get(change.new, key);
        if (value != new) {
            compare_at(changes, change.path, json_string(key), value, new);
        }
    }
    json_object_foreach (change.new, key, value) {
        if (!json_object_get(change.old, key)) {
            compare_at(changes, change.path, json_string(key), NULL, value);
        }
    }
}

// Between two elements that are kept, a stretch of the same length has changed in place. In any
// other there is no telling which element became which, so all go and come.
static void compare_elements(json_t *changes, Change change)
{
    IdArray places = equality_align(change.old, change.new);
    ARRAY_PUSH(&places, (uint32_t)json_array_size(change.new));
    for (uint32_t from = 0, to = 0; from < places.count; from++, to++) {
        uint32_t kept = from;
        while (places.items[kept] == NONE) {
            kept++;
        }
        bool is_in_place = kept - from == places.items[kept] - to;
        for (; from < kept; from++, to += is_in_place) {
            compare_at(changes, change.path, json_integer(to), json_array_get(change.old, from),
                       is_in_place ? json_array_get(change.new, to) : NULL);
        }
        for (; to < places.items[kept]; to++) {
            compare_at(changes, change.path, json_integer(to), NULL,
                       json_array_get(change.new, to));
        }
    }
    ARRAY_FREE(&places);
}

static void compare(json_t *changes, Change change)
{
    if (json_is_object(change.old) && json_is_object(change.new)) {
        compare_members(changes, change);
    } else if (json_is_array(change.old) && json_is_array(change.new) &&
               !equality_is_tuple(change.old)) {
        compare_elements(changes, change);
    } else if (!equality_holds(change.old, change.new)) {
        changes_add(changes, change);
    }
}

json_t *changes_between(json_t *from, json_t *to)
{
    json_t *changes = json_array();
    json_t *path = json_array();
    compare(changes, (Change){path, from, to});
    json_decref(path);
    return changes;
}

void changes_write_patch(const json_t *changes, Writer *out, const char *key)
{
    Text pointer = {0};
    writer_begin_list(out, key);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        Change change = changes_get(changes, i);
        pointer.count = 0;
        path_append_pointer(change.path, &pointer);
        writer_begin_object(out, NULL);
        writer_string(out, "op", !change.old ? "add" : change.new ? "replace" : "remove");
        writer_string(out, "path", text_string(&pointer));
        if (change.new) {
            writer_json(out, "value", change.new);
        }
        writer_end_object(out);
    }
    writer_end_list(out);
    ARRAY_FREE(&pointer);
}
