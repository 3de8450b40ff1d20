#include "net/desk/deletions.h"

#include "format/edit/change.h"
#include "format/edit/namesake.h"

enum {
    MOST_EXPLAINED = 8, // since each takes a compile
    MOST_NAMED_USES = 10,
};

static void describe(const char *name, const Names *uses, Text *message)
{
    uint32_t count = names_count(uses);
    text_printf(message, "'%s' cannot be deleted, since it is in use at ", name);
    for (uint32_t i = 0; i < min_u32(count, MOST_NAMED_USES); i++) {
        text_printf(message, "%s%s", i ? ", " : "", names_get(uses, i));
    }
    if (count > MOST_NAMED_USES) {
        text_printf(message, " and %u other places", count - MOST_NAMED_USES);
    }
}

static void reword(Namesake *namesake, Faults *faults)
{
    // The same edit may have removed some of the uses.
    json_t *all = namesake_list_uses(namesake);
    Names uses = {0};
    for (size_t i = 0; i < json_array_size(all); i++) {
        const char *use = json_string_value(json_array_get(all, i));
        if (faults_mention(faults, FAULT_UNKNOWN_NAME, use)) {
            names_add(&uses, use);
        }
    }
    Text message = {0};
    describe(namesake->origin->name, &uses, &message);
    const char *reason = arena_strdup(&faults->arena, message.items);
    ARRAY_EACH (Fault, fault, &faults->list) {
        if (fault->kind == FAULT_UNKNOWN_NAME && names_find(&uses, fault->pointer) != NONE) {
            fault->message = reason;
        }
    }
    ARRAY_FREE(&message);
    names_free(&uses);
    json_decref(all);
}

static void explain(json_t *document, const json_t *path, Faults *faults)
{
    Text pointer = {0};
    Faults no_name = {0};
    Namesake namesake;
    path_append_pointer(path, &pointer);
    if (namesake_open(&namesake, document, text_string(&pointer), &no_name)) {
        reword(&namesake, faults);
    }
    namesake_close(&namesake);
    faults_free(&no_name);
    ARRAY_FREE(&pointer);
}

void deletions_explain(json_t *document, const json_t *changes, Faults *faults)
{
    uint32_t explained = 0;
    for (size_t i = 0; i < json_array_size(changes) && explained < MOST_EXPLAINED; i++) {
        Change change = changes_get(changes, i);
        if (!change.new &&json_is_string(path_last(change.path))) {
            explain(document, change.path, faults);
            explained++;
        }
    }
}
