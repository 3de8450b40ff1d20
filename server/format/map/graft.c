#include "format/map/graft.h"

#include "format/edit/path.h"
#include "format/world_file.h"
#include "model/family.h"

#include <string.h>

static const char *const placed_sections[] = {"zones", "objects", "crowds"};

typedef struct {
    json_t *world;
    json_t *imported;
    json_t *leaving; // for each placed section, the names that are to go, as keys
    json_t *kept;
    Arena arena;
} Graft;

static json_t *entry_of(const json_t *world, const char *section, const char *name)
{
    return json_object_get(json_object_get(world, section), name);
}

// `extra` for `extra_7`, since members come and go with their family. Else the name itself.
static const char *family_of(Graft *graft, const char *name)
{
    const char *suffix = family_suffix(name);
    if (!suffix) {
        return name;
    }
    const char *stem = arena_strndup(&graft->arena, name, (size_t)(suffix - name));
    return json_object_get(entry_of(graft->world, "objects", stem), "count") ? stem : name;
}

static bool is_leaving(Graft *graft, const char *section, const char *name)
{
    return entry_of(graft->leaving, section,
                    strcmp(section, "objects") == 0 ? family_of(graft, name) : name) != NULL;
}

static void list_leaving(Graft *graft, const Model *model)
{
    for (size_t i = 0; i < COUNT_OF(placed_sections); i++) {
        json_t *names = json_object();
        json_object_set_new(graft->leaving, placed_sections[i], names);
        const char *name = NULL;
        json_t *entry = NULL;
        json_object_foreach (json_object_get(graft->world, placed_sections[i]), name, entry) {
            if (strcmp(placed_sections[i], "objects") != 0 ||
                !model_is_actor(model, names_find(&model->object_names, name))) {
                json_object_set_new(names, name, json_true());
            }
        }
    }
}

static bool stays(Graft *graft, const char *pointer)
{
    json_t *path = path_parse(pointer);
    const char *section = json_string_value(json_array_get(path, 0));
    const char *name = json_string_value(json_array_get(path, 1));
    bool is_staying =
        section && strcmp(section, "layouts") != 0 && !(name && is_leaving(graft, section, name));
    json_decref(path);
    return is_staying;
}

// Returns whether that is news.
static bool keep(Graft *graft, const char *section, const char *name)
{
    bool is_kept = !entry_of(graft->imported, section, name) &&
                   json_object_del(json_object_get(graft->leaving, section), name) == 0;
    if (is_kept) {
        json_array_append_new(graft->kept, json_string(name));
    }
    return is_kept;
}

// Returns whether more is kept than before, which may need more in turn.
static bool keep_needed(Graft *graft, const References *references)
{
    bool has_grown = false;
    ARRAY_EACH (const Reference, reference, &references->list) {
        bool is_zone = strcmp(reference->kind, "zone") == 0;
        if ((is_zone || strcmp(reference->kind, "object") == 0) && !reference->is_declaration &&
            reference->pointer && stays(graft, reference->pointer)) {
            has_grown |= is_zone ? keep(graft, "zones", reference->name)
                                 : keep(graft, "crowds", reference->name) ||
                                       keep(graft, "objects", family_of(graft, reference->name));
        }
    }
    return has_grown;
}

static void join_section(Graft *graft, json_t *grafted, const char *section)
{
    json_t *joined = json_object();
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach (json_object_get(graft->world, section), name, entry) {
        if (!is_leaving(graft, section, name)) {
            json_object_set(joined, name, entry);
        }
    }
    json_object_update_missing(joined, json_object_get(graft->imported, section));
    json_object_set_new(grafted, section, joined);
}

json_t *graft_map(json_t *world, json_t *imported, json_t *kept)
{
    Graft graft = {world, imported, json_object(), kept};
    References references = {0};
    Faults faults = {0};
    Model *model = world_compile(world, &references, &faults);
    if (model) {
        list_leaving(&graft, model);
        model_free(model);
    }
    while (keep_needed(&graft, &references)) {
    }

    json_t *grafted = json_copy(world);
    json_object_del(grafted, "layouts");
    json_object_set(grafted, "use", json_object_get(imported, "use"));
    json_object_set(grafted, "ground", json_object_get(imported, "ground"));
    join_section(&graft, grafted, "types");
    for (size_t i = 0; i < COUNT_OF(placed_sections); i++) {
        join_section(&graft, grafted, placed_sections[i]);
    }
    references_free(&references);
    faults_free(&faults);
    json_decref(graft.leaving);
    arena_free(&graft.arena);
    return grafted;
}
