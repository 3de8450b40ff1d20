#include "format/edit/namesake.h"

#include "format/edit/path.h"
#include "model/family.h"

#define DIGITS "0123456789"

static bool is_kind(const Reference *reference, const char *kind)
{
    return strcmp(reference->kind, kind) == 0;
}

// What follows the prefix, or NULL if the text does not start with it.
static const char *skip_prefix(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *skip_number(const char *text)
{
    size_t length = skip_prefix(text, "_") ? strspn(text + 1, DIGITS) : 0;
    return length ? text + 1 + length : NULL;
}

static bool is_at(const Reference *reference, const char *pointer)
{
    return reference->pointer && strcmp(reference->pointer, pointer) == 0 &&
           reference->form == REFERENCE_TEXT;
}

static uint32_t count_members(json_t *world, const char *pointer)
{
    json_t *path = path_parse(pointer);
    const json_t *count = json_object_get(path_follow(world, path), "count");
    json_decref(path);
    return skip_prefix(pointer, "/palette/") ? NONE : (uint32_t)json_number_value(count);
}

bool namesake_open(Namesake *namesake, json_t *world, const char *pointer, Faults *faults)
{
    *namesake = (Namesake){0};
    Faults warnings = {0};
    namesake->model = world_compile(world, &namesake->references, &warnings);
    faults_free(&warnings);
    const Reference *origin = NULL;
    ARRAY_EACH (const Reference, reference, &namesake->references.list) {
        if (is_at(reference, pointer) && (!origin || reference->is_in_key)) {
            origin = reference;
        }
    }
    if (!origin || !namesake->model) {
        faults_add(faults, FAULT_UNKNOWN_NAME, "/path",
                   "'%s' is not the place of a name; point at an entry, as in /objects/ann",
                   pointer);
        return false;
    }
    const char *category = arena_printf(&namesake->arena, "%s/category", pointer);
    ARRAY_EACH (const Reference, reference, &namesake->references.list) {
        if (is_at(reference, pointer) && reference->is_in_key == origin->is_in_key) {
            names_add(&namesake->names, reference->name);
        }
        namesake->is_category |= reference->form == REFERENCE_IMPLIED && reference->pointer &&
                                 strcmp(reference->pointer, category) == 0;
    }
    namesake->origin = origin;
    namesake->member_count = is_kind(origin, "object") ? count_members(world, pointer) : 0;
    return true;
}

void namesake_close(Namesake *namesake)
{
    references_free(&namesake->references);
    model_free(namesake->model);
    names_free(&namesake->names);
    arena_free(&namesake->arena);
}

// The first `length` bytes of the name are the namesake's, if anything is.
static const char *respell_start(Namesake *namesake, const char *name, size_t length,
                                 const char *to)
{
    if (names_find(&namesake->names, arena_strndup(&namesake->arena, name, length)) == NONE) {
        return NULL;
    }
    size_t written = strlen(namesake->origin->name) - namesake->origin->prefix_length;
    return arena_printf(&namesake->arena, "%.*s%s%s", (int)(length - written), name, to,
                        name + length);
}

static const char *respell_member(Namesake *namesake, const char *name, const char *to)
{
    const char *suffix = family_suffix(name);
    bool is_member =
        suffix && suffix[1] != '0' && strtoul(suffix + 1, NULL, 10) <= namesake->member_count;
    return is_member ? respell_start(namesake, name, (size_t)(suffix - name), to) : NULL;
}

// `LAYOUT_COLUMN_ROW_NAME`
static const char *respell_copy(Namesake *namesake, const Reference *reference, const char *to)
{
    const char *cell = skip_prefix(reference->name, namesake->origin->name);
    bool is_copy = skip_prefix(skip_number(skip_number(cell)), "_") &&
                   (is_kind(reference, "object") || is_kind(reference, "zone") ||
                    is_kind(reference, "obstacle"));
    return is_copy ? arena_printf(&namesake->arena, "%s%s", to, cell) : NULL;
}

// `TYPE.Affordance`
static const char *respell_use(Namesake *namesake, const char *name, const char *to)
{
    const Model *model = namesake->model;
    if (names_find(&model->event_names, name) < model->authored_event_count) {
        return NULL;
    }
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        if (names_find(&model->affordance_names, dot + 1) == NONE) {
            continue;
        }
        if (is_kind(namesake->origin, "type")) {
            return respell_start(namesake, name, (size_t)(dot - name), to);
        }
        if (is_kind(namesake->origin, "affordance") && !strcmp(dot + 1, namesake->origin->name)) {
            return arena_printf(&namesake->arena, "%.*s.%s", (int)(dot - name), name, to);
        }
    }
    return NULL;
}

const char *namesake_respell(Namesake *namesake, const Reference *reference, const char *to)
{
    const char *name = reference->name;
    if (is_kind(reference, namesake->origin->kind) ||
        (namesake->is_category && is_kind(reference, "category"))) {
        const char *whole = respell_start(namesake, name, strlen(name), to);
        return whole ? whole : respell_member(namesake, name, to);
    }
    if (is_kind(namesake->origin, "layout")) {
        return respell_copy(namesake, reference, to);
    }
    return is_kind(reference, "event") ? respell_use(namesake, name, to) : NULL;
}

json_t *namesake_list_uses(Namesake *namesake)
{
    Names listed = {0};
    names_add(&listed, namesake->origin->pointer);
    json_t *uses = json_array();
    ARRAY_EACH (const Reference, reference, &namesake->references.list) {
        if (reference->pointer && reference->form != REFERENCE_IMPLIED &&
            names_find(&listed, reference->pointer) == NONE &&
            namesake_respell(namesake, reference, "")) {
            names_add(&listed, reference->pointer);
            json_array_append_new(uses, json_string(reference->pointer));
        }
    }
    names_free(&listed);
    return uses;
}
