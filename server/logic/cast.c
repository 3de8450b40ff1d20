#include "logic/cast.h"

#include <string.h>

void cast_open(Cast *cast, const Model *model, EventId event)
{
    cast->event = event;
    cast->tree = model_event_tree(model, event);
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        cast->slots[slot] = cast->tree->slots[slot].fallback;
    }
}

void cast_begin_group(Cast *cast, uint32_t slot)
{
    cast->slots[slot] = (Value){.kind = VALUE_GROUP, .id = slot * LIMIT_GROUP, .count = 0};
}

void cast_put(Cast *cast, uint32_t slot, Value value)
{
    if (!cast->tree->slots[slot].is_group) {
        cast->slots[slot] = value;
        return;
    }
    Value *group = &cast->slots[slot];
    if (group->kind != VALUE_GROUP) {
        cast_begin_group(cast, slot);
    }
    if (value.kind == VALUE_OBJECT) {
        assert(group->count < LIMIT_GROUP);
        cast->members[group->id + group->count++] = value;
    }
}

uint64_t cast_open_roles(const Cast *cast)
{
    uint64_t open = 0;
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        if (cast->tree->slots[slot].kind == SLOT_OBJECT && cast->slots[slot].kind == VALUE_NONE) {
            open |= slot_bit(slot);
        }
    }
    return open;
}

void cast_from_order(Cast *cast, const Scene *scene, const Order *order, Symbols *symbols)
{
    cast_open(cast, scene->model, order->event);
    for (uint32_t i = 0; i < order->binding_count; i++) {
        const Binding *binding = &order->bindings[i];
        if (binding->text) {
            SymbolId symbol = symbols ? symbols_add(symbols, binding->text)
                                      : symbols_find(&scene->world.symbols, binding->text);
            cast_put(cast, binding->slot, symbol == NONE ? (Value){0} : value_symbol(symbol));
        } else if (binding->variable == NONE) {
            cast_put(cast, binding->slot, binding->value);
        }
    }
}

size_t cast_new_text_bytes(const Scene *scene, const Order *order)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < order->binding_count; i++) {
        const char *text = order->bindings[i].text;
        if (text && symbols_find(&scene->world.symbols, text) == NONE) {
            bytes += strlen(text) + 1;
        }
    }
    return bytes;
}

ScopeId cast_store(const Cast *cast, Scene *scene)
{
    const Tree *tree = cast->tree;
    uint32_t size = tree->scope_size;
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        size += cast->slots[slot].kind == VALUE_GROUP ? (uint32_t)cast->slots[slot].count : 0;
    }
    ScopeId scope = scope_make(&scene->world.scopes, size);
    Value *stored = scope_slots(&scene->world.scopes, scope);

    uint32_t next_member = tree->scope_size;
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        Value value = cast->slots[slot];
        if (value.kind == VALUE_GROUP) {
            memcpy(&stored[next_member], &cast->members[value.id], value.count * sizeof value);
            value.id = scope + next_member;
            next_member += (uint32_t)value.count;
        }
        stored[slot] = value;
    }
    return scope;
}

void cast_store_over(const Cast *cast, Scene *scene, ScopeId *scope)
{
    scope_drop(&scene->world.scopes, *scope);
    *scope = cast_store(cast, scene);
}

void cast_load(Cast *cast, const Scene *scene, EventId event, ScopeId scope)
{
    cast_open(cast, scene->model, event);
    Reading stored = reading_of_scope(scene, scope);
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        if (stored.slots[slot].kind != VALUE_GROUP) {
            cast->slots[slot] = stored.slots[slot];
            continue;
        }
        cast_begin_group(cast, slot);
        Objects group = reading_objects(&stored, &stored.slots[slot]);
        for (uint32_t i = 0; i < group.count; i++) {
            cast_put(cast, slot, group.items[i]);
        }
    }
}

Reading cast_reading(const Cast *cast, const Scene *scene)
{
    Reading reading = {scene, cast->slots, cast->members, 0};
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        const Slot *role = &cast->tree->slots[slot];
        if (slot_is_controlled(role)) {
            reading.slots_taken |= slot_bit(slot);
        }
    }
    return reading;
}

bool cast_next(CastWalk *walk)
{
    for (; walk->next_slot < walk->tree->slot_count; walk->next_slot++, walk->next_member = 0) {
        walk->role = &walk->tree->slots[walk->next_slot];
        if (walk->role->kind != SLOT_OBJECT) {
            continue;
        }
        Objects objects = reading_objects(&walk->reading, &walk->reading.slots[walk->next_slot]);
        while (walk->next_member < objects.count) {
            const Value *value = &objects.items[walk->next_member++];
            if (value->kind == VALUE_OBJECT) {
                walk->object = value->id;
                return true;
            }
        }
    }
    return false;
}

bool cast_next_controlled(CastWalk *walk)
{
    while (cast_next(walk)) {
        if (!walk->role->is_passive) {
            return true;
        }
    }
    return false;
}

const Part *cast_parts(CastWalk walk, Arena *arena, uint32_t *count)
{
    *count = 0;
    for (CastWalk counting = walk; cast_next(&counting);) {
        (*count)++;
    }
    Part *parts = ARENA_NEW(arena, Part, *count);
    for (Part *part = parts; cast_next(&walk); part++) {
        *part = (Part){walk.role->name, walk.object, walk.role->is_group};
    }
    return parts;
}

bool cast_is_sound(const Cast *cast, const Scene *scene, Text *why)
{
    const Model *model = scene->model;
    for (CastWalk walk = cast_walk_of(cast, scene); cast_next(&walk);) {
        const char *name = model_object_name(model, walk.object);
        if (model_is_actor(model, walk.object) && scene_lacks(scene, walk.object)) {
            text_printf(why, "%s is absent", name);
            return false;
        }
        if (!model_object_is(model, walk.object, walk.role->type)) {
            text_printf(why, "%s is no %s, and so cannot be cast as %s", name,
                        names_get(&model->type_names, walk.role->type), walk.role->name);
            return false;
        }
        for (CastWalk later = walk; !walk.role->is_passive && cast_next_controlled(&later);) {
            if (later.object == walk.object) {
                text_printf(why, "%s is cast in two roles", name);
                return false;
            }
        }
    }
    return true;
}
