#include "net/desk/conflicts.h"

#include "format/edit/change.h"
#include "format/edit/equality.h"
#include "net/host/bounds.h"

static const char *pointer_of(const json_t *conflict)
{
    return json_string_value(json_object_get(conflict, "pointer"));
}

static void remove_at(json_t *conflicts, const char *pointer)
{
    for (size_t i = json_array_size(conflicts); i-- > 0;) {
        if (strcmp(pointer_of(json_array_get(conflicts, i)), pointer) == 0) {
            json_array_remove(conflicts, i);
        }
    }
}

// An index means another element on each side, so a list is shown whole.
static json_t *cut_at_list(const json_t *path)
{
    json_t *keys = json_array();
    for (size_t depth = 0; json_is_string(json_array_get(path, depth)); depth++) {
        json_array_append(keys, json_array_get(path, depth));
    }
    return keys;
}

json_t *conflicts_find(Rivals rivals, json_t *granted, json_t *wished, const char *kept)
{
    json_t *found = json_array();
    json_t *changes = changes_between(granted, wished);
    for (size_t i = 0; i < json_array_size(changes) && json_array_size(found) < LIMIT_CONFLICTS;
         i++) {
        json_t *path = cut_at_list(changes_get(changes, i).path);
        Rivals here = {path_follow(rivals.world, path), path_follow(rivals.file, path)};
        Text pointer = {0};
        path_append_pointer(path, &pointer);
        remove_at(found, text_string(&pointer));
        if (!equality_holds(here.world, here.file)) {
            json_array_append_new(found, json_pack("{s:s, s:O*, s:O*, s:s}", "pointer",
                                                   text_string(&pointer), "world", here.world,
                                                   "file", here.file, "kept", kept));
        }
        ARRAY_FREE(&pointer);
        json_decref(path);
    }
    json_decref(changes);
    return found;
}

void conflicts_add(json_t *conflicts, const json_t *found, const char *copy)
{
    for (size_t i = 0; i < json_array_size(found); i++) {
        json_t *conflict = json_copy(json_array_get(found, i));
        json_object_set_new(conflict, "copy", json_string(copy));
        remove_at(conflicts, pointer_of(conflict));
        json_array_append_new(conflicts, conflict);
        if (json_array_size(conflicts) > LIMIT_CONFLICTS) {
            json_array_remove(conflicts, 0);
        }
    }
}

json_t *conflicts_without(const json_t *conflicts, const char *pointer)
{
    json_t *rest = json_array();
    json_array_extend(rest, (json_t *)conflicts);
    remove_at(rest, pointer);
    return rest;
}
