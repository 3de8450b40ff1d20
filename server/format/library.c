#include "format/library.h"

#include "worlds/embedded.h"

#include <string.h>

enum {
    DEEPEST_ENTRY = 4
};

// What can be left out by itself. NULL stands for any name; the first that matches counts.
static const struct {
    const char *kind; // as compiler_unknown is told it
    uint32_t depth;
    const char *path[DEEPEST_ENTRY];
} entry_kinds[] = {
    {"verb", 4, {"types", NULL, "affordances"}},
    {"show", 4, {"types", NULL, "shows"}},
    {"routine", 3, {"types", NULL, "routine"}},
    {"type", 2, {"types"}},
    {"tree", 2, {"trees"}},
    {"event", 2, {"events"}},
};

Library library_open(const Item *use)
{
    Library library = {json_object()};
    const char **names = ARENA_NEW(&library.arena, const char *, embedded_library_count + 1);
    bool *is_used = ARENA_NEW(&library.arena, bool, embedded_library_count);
    for (size_t i = 0; i < embedded_library_count; i++) {
        names[i] = embedded_libraries[i].name;
    }
    Items elements = item_elements(use);
    ARRAY_EACH (const Item, element, &elements) {
        uint32_t number = field_choice(element, "library", names, NONE);
        if (number == NONE) {
            library.is_incomplete = true;
        } else if (!is_used[number]) {
            is_used[number] = true;
            const EmbeddedWorld *file = &embedded_libraries[number];
            json_t *json = json_loadb(file->bytes, file->size, JSON_REJECT_DUPLICATES, NULL);
            assert(json);
            json_object_update_recursive(library.json, json);
            json_decref(json);
        }
    }
    return library;
}

// The library's names are plain words, so its pointers have no escapes.
static void split_pointer(Arena *arena, const char *pointer, const char *keys[DEEPEST_ENTRY])
{
    for (uint32_t i = 0; i < DEEPEST_ENTRY; i++) {
        pointer += *pointer == '/';
        size_t length = strcspn(pointer, "/");
        keys[i] = arena_strndup(arena, pointer, length);
        pointer += length;
    }
}

static bool is_on_path(const char *const *keys, const char *const *path)
{
    for (uint32_t i = 0; i < DEEPEST_ENTRY; i++) {
        if (path[i] && strcmp(path[i], keys[i]) != 0) {
            return false;
        }
    }
    return true;
}

static bool omit_entry_of(Library *library, const Fault *fault)
{
    const char *keys[DEEPEST_ENTRY];
    split_pointer(&library->arena, fault->pointer, keys);
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(entry_kinds) && !is_on_path(keys, entry_kinds[kind].path)) {
        kind++;
    }
    uint32_t last = entry_kinds[kind].depth - 1;
    json_t *parent = library->json;
    for (uint32_t i = 0; i < last; i++) {
        parent = json_object_get(parent, keys[i]);
    }
    if (json_object_del(parent, keys[last]) != 0) {
        return false;
    }
    Omissions *omissions = &library->omissions;
    const char *name = arena_printf(&library->arena, "%s/%s", entry_kinds[kind].kind, keys[last]);
    if (names_add(&omissions->names, name) == omissions->reasons.count) {
        // What follows the semicolon is advice, which is for the library's authors.
        size_t length = strcspn(fault->message, ";");
        ARRAY_PUSH(&omissions->reasons, arena_strndup(&library->arena, fault->message, length));
    }
    return true;
}

bool library_omit_misfits(Library *library)
{
    bool has_omitted = false;
    ARRAY_EACH (const Fault, fault, &library->faults.list) {
        if (fault->kind != FAULT_WARNING && omit_entry_of(library, fault)) {
            has_omitted = true;
        }
    }
    assert(has_omitted || library->faults.error_count == 0);
    faults_free(&library->faults);
    return has_omitted;
}

void library_free(Library *library)
{
    json_decref(library->json);
    faults_free(&library->faults);
    names_free(&library->omissions.names);
    ARRAY_FREE(&library->omissions.reasons);
    arena_free(&library->arena);
}
