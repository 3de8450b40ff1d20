#include "format/edit/reword.h"

#include "model/family.h"

#include <string.h>

typedef struct {
    const char *kind;
    const char *from;
    const char *to;
    const Names *objects; // NULL unless an object is renamed
} Rewording;

// A family's members are renamed with it, but not someone else who is merely called like one.
static bool is_member(const Rewording *rewording, const char *name)
{
    return rewording->objects && family_suffix_within(name, rewording->from) &&
           names_find(rewording->objects, name) == NONE;
}

// Takes a name, or a list or an object of them.
static void reword(const Rewording *rewording, json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        reword(rewording, json_array_get(json, i));
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        reword(rewording, json_object_iter_value(at));
    }
    const char *name = json_string_value(json);
    if (name && (strcmp(name, rewording->from) == 0 || is_member(rewording, name))) {
        json_t *renamed = json_sprintf("%s%s", rewording->to, name + strlen(rewording->from));
        json_string_set(json, json_string_value(renamed));
        json_decref(renamed);
    }
}

static Rewording read_renaming(const Model *model, json_t *renaming)
{
    Rewording rewording = {0};
    json_unpack(renaming, "[sss]", &rewording.kind, &rewording.from, &rewording.to);
    rewording.objects = strcmp(rewording.kind, "object") == 0 ? &model->object_names : NULL;
    return rewording;
}

// The keys of `cast` and `with` are the roles and parameters of the request's event.
static void reword_slots(Rewording rewording, json_t *request)
{
    static const char prefix[] = "role of events/"; // as item_kind_within has it
    const char *event = json_string_value(json_object_get(request, "event"));
    if (!event || strncmp(rewording.kind, prefix, strlen(prefix)) != 0 ||
        strcmp(rewording.kind + strlen(prefix), event) != 0) {
        return;
    }
    json_t *holders[] = {json_object_get(request, "cast"), json_object_get(request, "with")};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        json_t *value = json_object_get(holders[i], rewording.from);
        if (value) {
            json_object_set(holders[i], rewording.to, value);
            json_object_del(holders[i], rewording.from);
        }
    }
}

static void reword_fields(Rewording rewording, json_t *request)
{
    static const struct {
        const char *kind;
        const char *field;
    } places[] = {
        {"arc", "arc"},       {"event", "event"}, {"object", "actor"},
        {"object", "object"}, {"object", "cast"}, {"object", "by"},
        {"object", "target"}, {"object", "from"}, {"object", "thing"},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (strcmp(rewording.kind, places[i].kind) == 0) {
            reword(&rewording, json_object_get(request, places[i].field));
        }
    }
}

// Once the event has its present name. A text stays as it is, even if a zone was called the same.
static void reword_arguments(Rewording rewording, const Model *model, json_t *request)
{
    const char *name = json_string_value(json_object_get(request, "event"));
    EventId event = name ? names_find(&model->event_names, name) : NONE;
    if (event == NONE || strcmp(rewording.kind, "zone") != 0) {
        return;
    }
    const Tree *tree = model_event_tree(model, event);
    for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
        if (slot->kind != SLOT_TEXT) {
            reword(&rewording, json_object_get(json_object_get(request, "with"), slot->name));
        }
    }
}

char *reword_request(const char *request, const Model *model, const json_t *renamings, size_t first)
{
    json_t *json = json_loads(request, 0, NULL);
    bool spells_out_arc = json_is_object(json_object_get(json, "arc"));
    size_t end = spells_out_arc ? 0 : json_array_size(renamings);
    for (size_t i = first; i < end; i++) {
        Rewording rewording = read_renaming(model, json_array_get(renamings, i));
        reword_fields(rewording, json);
        reword_slots(rewording, json);
    }
    for (size_t i = first; i < end; i++) {
        reword_arguments(read_renaming(model, json_array_get(renamings, i)), model, json);
    }
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}
