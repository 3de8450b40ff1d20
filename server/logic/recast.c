#include "logic/recast.h"

uint32_t recast_find_slot(const Tree *tree, const char *name)
{
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        if (strcmp(tree->slots[slot].name, name) == 0) {
            return slot;
        }
    }
    return NONE;
}

static bool is_given(const Slot *was, const Slot *is, Value value)
{
    return value.kind != VALUE_NONE && was->kind == is->kind;
}

static bool fits_role(const Mapping *mapping, const Slot *role, Objects objects, Text *why)
{
    for (uint32_t i = 0; i < objects.count; i++) {
        ObjectId id = mapping_object(mapping, objects.items[i].id);
        const char *name = model_object_name(mapping->old, objects.items[i].id);
        if (id == NONE) {
            text_printf(why, "%s has been deleted", name);
            return false;
        }
        if (!model_object_is(mapping->next, id, role->type)) {
            text_printf(why, "%s no longer fits the role %s", name, role->name);
            return false;
        }
    }
    if (objects.count < role->fewest || objects.count > role->most) {
        text_printf(why, "the role %s no longer takes %u", role->name, objects.count);
        return false;
    }
    return true;
}

bool recast_fits(const Scene *old, const Mapping *mapping, EventId event, ScopeId scope, Text *why)
{
    const Tree *was = model_event_tree(mapping->old, event);
    if (mapping_loses(mapping, NAME_EVENT, event)) {
        text_printf(why, "%s has been deleted", was->name);
        return false;
    }
    const Tree *tree = model_event_tree(mapping->next, mapping_id(mapping, NAME_EVENT, event));
    Reading given = reading_of_scope(old, scope);
    for (const Slot *is = tree->slots; is < tree->slots + tree->slot_count; is++) {
        uint32_t slot = recast_find_slot(was, is->name);
        const Value *value = slot != NONE && is_given(&was->slots[slot], is, given.slots[slot])
                                 ? &given.slots[slot]
                                 : NULL;
        if (is->kind == SLOT_OBJECT) {
            if (value && !fits_role(mapping, is, reading_objects(&given, value), why)) {
                return false;
            }
        } else if (value ? mapping_loses_value(mapping, *value) : is->fallback.kind == VALUE_NONE) {
            text_printf(why, "%s has nothing for %s", tree->name, is->name);
            return false;
        }
    }
    return true;
}

static void load_role(Cast *cast, const Model *model, uint32_t slot, Objects objects)
{
    const Slot *role = &cast->tree->slots[slot];
    if (role->is_group) {
        cast_begin_group(cast, slot);
    }
    for (uint32_t i = 0; i < min_u32(objects.count, role->most); i++) {
        Value member = objects.items[i];
        if (member.kind == VALUE_OBJECT && model_object_is(model, member.id, role->type)) {
            cast_put(cast, slot, member);
        }
    }
}

void recast_load(Cast *cast, Scene *next, const Mapping *mapping, EventId event, ScopeId scope)
{
    const Tree *old = model_event_tree(mapping->old, event);
    cast_open(cast, next->model, mapping_id(mapping, NAME_EVENT, event));
    Reading given = reading_of_scope(next, scope);
    for (uint32_t at = 0; at < old->slot_count; at++) {
        const Slot *was = &old->slots[at];
        uint32_t slot = recast_find_slot(cast->tree, was->name);
        if (slot == NONE || !is_given(was, &cast->tree->slots[slot], given.slots[at])) {
            continue;
        }
        if (was->kind == SLOT_OBJECT) {
            load_role(cast, next->model, slot, reading_objects(&given, &given.slots[at]));
            continue;
        }
        // An argument that was left to its default follows the default.
        Value fallback = world_map_value(&next->world, mapping, was->fallback);
        if (cast->slots[slot].kind == VALUE_NONE || fallback.kind != given.slots[at].kind ||
            fallback.id != given.slots[at].id || fallback.count != given.slots[at].count) {
            cast->slots[slot] = given.slots[at];
        }
    }
}
