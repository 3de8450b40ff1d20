#include "net/desk/lineage.h"

#include "format/edit/change.h"

enum {
    MOST_REMEMBERED = 32
};

void lineage_add(Lineage *lineage, json_t *document)
{
    // The first stays: it is what an editor that never reloads has.
    if (lineage->count == MOST_REMEMBERED) {
        json_decref(lineage->items[1]);
        ARRAY_REMOVE(lineage, 1);
    }
    ARRAY_PUSH(lineage, json_incref(document));
}

void lineage_clear(Lineage *lineage)
{
    ARRAY_EACH (json_t *, document, lineage) {
        json_decref(*document);
    }
    ARRAY_FREE(lineage);
}

json_t *lineage_find_base(const Lineage *lineage, json_t *changed)
{
    json_t *nearest = NULL;
    size_t least = SIZE_MAX;
    ARRAY_EACH (json_t *const, document, lineage) {
        json_t *changes = changes_between(*document, changed);
        if (json_array_size(changes) <= least) {
            least = json_array_size(changes);
            nearest = *document;
        }
        json_decref(changes);
    }
    // Going right back to an earlier one, as `git checkout` does, is meant.
    return least == 0 ? lineage->items[lineage->count - 1] : nearest;
}
