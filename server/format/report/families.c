// The scene's objects. A numbered family of like actors is one entry, however large.
#include "format/report/fragments.h"

#include "model/family.h"
#include "model/likeness.h"

#include <string.h>

enum {
    MOST_DIGITS = 9
};

// A name such as `extra_7`. Any other has the number NONE.
typedef struct {
    const char *text;
    size_t stem_length;
    uint32_t number;
} NumberedName;

static NumberedName split_name(const Model *model, ObjectId id)
{
    const char *name = model_object_name(model, id);
    const char *suffix = family_suffix(name);
    if (!suffix || strlen(suffix + 1) > MOST_DIGITS || suffix[1] == '0') {
        return (NumberedName){name, 0, NONE};
    }
    return (NumberedName){name, (size_t)(suffix - name), (uint32_t)strtoul(suffix + 1, NULL, 10)};
}

static bool are_alike(const Object *a, const Object *b)
{
    return a->type == b->type && a->is_in_palette == b->is_in_palette &&
           likeness_of_texts(a->title, b->title) && likeness_of_texts(a->look, b->look);
}

static uint32_t family_size(const Model *model, ObjectId first)
{
    NumberedName head = split_name(model, first);
    ObjectId id = first + 1;
    for (; head.number != NONE && id < model->actor_count; id++) {
        NumberedName next = split_name(model, id);
        if (next.number != head.number + (id - first) || next.stem_length != head.stem_length ||
            strncmp(next.text, head.text, head.stem_length) != 0 ||
            !are_alike(&model->objects[first], &model->objects[id])) {
            break;
        }
    }
    return id - first;
}

static void write_name(Writer *out, const Model *model, ObjectId first, uint32_t count)
{
    NumberedName name = split_name(model, first);
    if (count == 1) {
        writer_string(out, "name", name.text);
        return;
    }
    Text stem = {0};
    text_append(&stem, name.text, name.stem_length);
    writer_string(out, "name", text_string(&stem));
    writer_count(out, "first", name.number);
    writer_count(out, "count", count);
    ARRAY_FREE(&stem);
}

static void write_traits(Writer *out, const Model *model, ObjectId id)
{
    const Object *object = &model->objects[id];
    writer_string(out, "type", names_get(&model->type_names, object->type));
    if (model_is_actor(model, id)) {
        writer_string(out, "kind", "actor");
    } else if (model_is_crowd(model, id)) {
        writer_string(out, "kind", "crowd");
        writer_string(out, "zone", names_get(&model->zone_names, model_crowd(model, id)->zone));
        writer_bool(out, "dynamic", model_crowd(model, id)->is_dynamic);
    } else {
        writer_string(out, "kind", "thing");
        fragment_point(out, "at", object->at);
        writer_decimal(out, "heading", object->heading.low, DECIMAL_DEGREE_PLACES);
    }
    if (model_is_loose(model, id)) {
        writer_bool(out, "loose", true);
    }
    if (object->is_in_palette) {
        writer_bool(out, "absent", true);
    }
    writer_optional(out, "title", object->title);
    if (object->look) {
        writer_raw(out, "look", object->look);
    }
}

void fragment_objects(Writer *out, const Model *model)
{
    writer_begin_list(out, "objects");
    for (ObjectId id = 0; id < model_object_count(model);) {
        uint32_t count = family_size(model, id);
        writer_begin_object(out, NULL);
        write_name(out, model, id, count);
        write_traits(out, model, id);
        writer_end_object(out);
        id += count;
    }
    writer_end_list(out);
}
