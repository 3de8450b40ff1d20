#include "format/section/pattern.h"

#include "format/section/looks.h"

Pattern pattern_blank(TypeId type)
{
    return (Pattern){.object = {type, .zone = NONE, .heading = {NAN, NAN}}, .body = BODY_UNSET};
}

static const Field *find_field(const Model *model, TypeId type, KeyId key)
{
    uint32_t field = key == NONE ? NONE : sparse_get(model->types[type].field_of_key, key);
    return field == NONE ? NULL : &model->types[type].fields[field];
}

static bool read_override(Compiler *compiler, TypeId type, Item *entry, Field *field)
{
    const Model *model = compiler->model;
    field->key = names_find(&model->key_names, entry->key);
    const Field *declared = find_field(model, type, field->key);
    item_refer(entry, (Reference){"state key", entry->key, .at = AT_KEY});
    bool is_sound = traits_read_start(entry, field);
    if (declared && is_sound && declared->is_flag != field->is_flag) {
        item_expected(entry, declared->is_flag ? "true or false, as on its type"
                                               : "a number, as on its type");
    } else if (!declared && field->key == NONE) {
        compiler_find(compiler, entry, AT_KEY, "state key", entry->key, &model->key_names);
    } else if (!declared && !compiler->has_broken_type) {
        ITEM_KEY_FAULT(entry,
                       "the type '%s' has no state key '%s'; add it to that type's \"state\"",
                       compiler_type_name(compiler, type), entry->key);
    }
    return declared && is_sound;
}

// A member keeps those of its family's values that it does not give, and that suit its type.
static void read_state(Compiler *compiler, const Item *state, Object *object)
{
    Items entries = item_entries(state);
    Field *fields = ARENA_NEW(compiler->arena, Field, object->override_count + entries.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < object->override_count; i++) {
        const Field *kept = &object->overrides[i];
        const Field *declared = find_field(compiler->model, object->type, kept->key);
        if (declared && declared->is_flag == kept->is_flag &&
            !json_object_get(state->json, names_get(&compiler->model->key_names, kept->key))) {
            fields[count++] = *kept;
        }
    }
    ARRAY_EACH (Item, entry, &entries) {
        count += read_override(compiler, object->type, entry, &fields[count]);
    }
    object->overrides = fields;
    object->override_count = count;
}

static void read_type(Compiler *compiler, const Item *item, bool is_crowd, Object *object)
{
    if (!item->json) {
        return;
    }
    const char *name = field_name(item);
    object->type = name ? compiler_find_type(compiler, item, AT_VALUE, name) : NONE;
    if (object->type != NONE && compiler_type_is(compiler, object->type, TYPE_CROWD) != is_crowd) {
        ITEM_FAULT(item,
                   is_crowd ? "'%s' is no crowd; give that type \"is\": [\"crowd\"]"
                            : "an object of type '%s' is a crowd; declare it under \"crowds\"",
                   name);
        object->type = NONE;
    }
}

Pattern *pattern_read(Compiler *compiler, Item *entry, Pattern under)
{
    Pattern *pattern = arena_copy(&compiler->scratch, &under, 1, sizeof under);
    Object *object = &pattern->object;
    pattern->entry = entry;
    read_type(compiler, item_get(entry, "type"), under.rank == RANK_CROWD, object);
    const char *title = field_text(item_get(entry, "title"), compiler->arena);
    object->title = title ? title : object->title;
    object->look = looks_read(compiler, entry, LOOK_OF_OBJECT, object->look);
    if (object->type != NONE) {
        read_state(compiler, item_get(entry, "state"), object);
    }
    return pattern;
}

Pattern *pattern_read_object(Compiler *compiler, Item *entry, Pattern under)
{
    Pattern *pattern = pattern_read(compiler, entry, under);
    Object *object = &pattern->object;
    bool is_thing = object->type != NONE && !compiler_type_is(compiler, object->type, TYPE_ACTOR);
    pattern->rank = is_thing ? RANK_THING : RANK_ACTOR;
    pattern->body = body_over(pattern->body, body_read(compiler, entry, object->type));
    object->heading = field_spread(item_get(entry, "heading"), HEADING_RANGE, object->heading);

    const Item *in = item_get(entry, "in");
    if (in->json) {
        object->zone = compiler_look_up(compiler, in, "zone", &compiler->model->zone_names);
        object->is_placed = false;
    }
    const Item *at = item_get(entry, "at");
    pattern->at = field_point(at, &object->at) ? at : NULL;
    object->is_placed = object->is_placed || pattern->at;
    return pattern;
}

void pattern_add_family(Compiler *compiler, Item *entry, Pattern blank, double count,
                        Members *members)
{
    const Item *item = item_get(entry, "count");
    item_need(entry, "type", blank.object.is_in_palette ? "\"a type of thing\"" : "\"actor\"");
    Pattern *pattern = pattern_read_object(compiler, entry, blank);
    if (isnan(count) || !compiler_spend(compiler, BUDGET_OBJECTS, (uint64_t)count, item)) {
        names_add(&compiler->lost_families, entry->key);
        return;
    }
    for (uint32_t number = 1; number <= (uint32_t)count; number++) {
        ARRAY_PUSH(members, (Member){entry->key, pattern, number});
    }
}

void pattern_name_members(Compiler *compiler, Members *members)
{
    ARRAY_EACH (Member, member, members) {
        member->name = member->number
                           ? arena_printf(compiler->arena, "%s_%u", member->name, member->number)
                           : arena_strdup(compiler->arena, member->name);
        bool follows = member->number > 1 && member->pattern->object.is_in_palette;
        member->sorts_as = follows ? member[-1].sorts_as : member->name;
    }
}

uint32_t pattern_split_name(Compiler *compiler, const char *name, const char **family)
{
    const char *joint = strrchr(name, '_');
    if (!joint || joint[1] < '1' || joint[1] > '9') {
        return 0;
    }
    char *end = NULL;
    unsigned long number = strtoul(joint + 1, &end, 10);
    if (*end || number > LIMIT_OBJECTS) {
        return 0;
    }
    *family = arena_strndup(&compiler->scratch, name, (size_t)(joint - name));
    return (uint32_t)number;
}
