#include "format/edit/reword.h"

#include "model/family.h"

#include <string.h>

typedef struct {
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

char *reword_request(const char *request, const Model *model, const json_t *renamings, size_t first)
{
    static const struct {
        const char *kind;
        const char *field;
    } places[] = {
        {"arc", "arc"},     {"event", "event"},  {"object", "actor"}, {"object", "object"},
        {"object", "cast"}, {"zone", "with"},    {"object", "by"},    {"object", "target"},
        {"object", "from"}, {"object", "thing"},
    };
    json_t *json = json_loads(request, 0, NULL);
    bool spells_out_arc = json_is_object(json_object_get(json, "arc"));
    for (size_t i = first; !spells_out_arc && i < json_array_size(renamings); i++) {
        const char *kind = NULL;
        Rewording rewording = {0};
        json_unpack(json_array_get(renamings, i), "[sss]", &kind, &rewording.from, &rewording.to);
        rewording.objects = strcmp(kind, "object") == 0 ? &model->object_names : NULL;
        for (size_t k = 0; k < COUNT_OF(places); k++) {
            if (strcmp(kind, places[k].kind) == 0) {
                reword(&rewording, json_object_get(json, places[k].field));
            }
        }
    }
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}
