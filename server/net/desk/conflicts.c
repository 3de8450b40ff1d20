#include "net/desk/conflicts.h"

#include "base/ids.h"
#include "net/bounds.h"

#include <string.h>

static const char *pointer_of(const json_t *conflict)
{
    return json_string_value(json_object_get(conflict, "pointer"));
}

json_t *conflicts_without(const json_t *conflicts, const char *pointer)
{
    json_t *rest = json_array();
    size_t index = 0;
    json_t *conflict = NULL;
    json_array_foreach (conflicts, index, conflict) {
        if (strcmp(pointer_of(conflict), pointer) != 0) {
            json_array_append(rest, conflict);
        }
    }
    return rest;
}

json_t *conflicts_add(json_t *conflicts, const json_t *clashes, const char *copy)
{
    conflicts = json_copy(conflicts);
    for (size_t i = 0; i < min_u32(json_array_size(clashes), LIMIT_CONFLICTS); i++) {
        const json_t *clash = json_array_get(clashes, i);
        json_t *rest = conflicts_without(conflicts, pointer_of(clash));
        json_decref(conflicts);
        conflicts = rest;
        json_array_append_new(conflicts,
                              json_pack("{s:s, s:O*, s:O*, s:s}", "pointer", pointer_of(clash),
                                        "world", json_object_get(clash, "ours"), "file",
                                        json_object_get(clash, "theirs"), "copy", copy));
        if (json_array_size(conflicts) > LIMIT_CONFLICTS) {
            json_array_remove(conflicts, 0);
        }
    }
    return conflicts;
}
