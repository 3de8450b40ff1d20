// An event with its cast and arguments, as a step or a command gives them.
#include "format/section/sections.h"

#include "format/phrase/value.h"
#include "format/tree/slots.h"

typedef struct {
    Compiler *compiler;
    TreeId tree;
    Names *variables;
    ARRAY(Binding) bindings;
} Binder;

static const Slot *slot_of(const Binder *binder, uint32_t slot)
{
    return &binder->compiler->model->trees[binder->tree].slots[slot];
}

void order_report_count(const Item *entry, const Slot *role, uint32_t count)
{
    if (role->is_group) {
        ITEM_FAULT(entry, "'%s' takes from %u to %u, not %u; change the list", role->name,
                   role->fewest, role->most, count);
    } else {
        item_expected(entry, "one name in quotes");
    }
}

void order_report_type(const Compiler *compiler, const Item *item, const char *name, TypeId type,
                       const Slot *role)
{
    ITEM_FAULT(item,
               "'%s' is of type '%s', but the role '%s' takes type '%s'; cast one of that type",
               name, compiler_type_name(compiler, type), role->name,
               compiler_type_name(compiler, role->type));
}

// One event cannot control someone twice over, but may look at someone that it controls.
static void add_cast(Binder *binder, const Item *item, Binding binding)
{
    const Slot *role = slot_of(binder, binding.slot);
    ARRAY_EACH (const Binding, earlier, &binder->bindings) {
        const Slot *other = slot_of(binder, earlier->slot);
        bool is_same = earlier->variable == binding.variable &&
                       earlier->value.kind == binding.value.kind &&
                       earlier->value.id == binding.value.id;
        bool may_share = other != role && (other->is_passive || role->is_passive);
        if (is_same && (binding.variable != NONE || !may_share)) {
            ITEM_FAULT(item, "'%s' is cast as '%s' already; cast someone else",
                       json_string_value(item->json), other->name);
            return;
        }
    }
    ARRAY_PUSH(&binder->bindings, binding);
}

static void read_member(Binder *binder, uint32_t slot, const Item *item)
{
    Compiler *compiler = binder->compiler;
    const Model *model = compiler->model;
    const Slot *role = slot_of(binder, slot);
    const char *name = field_name(item);
    if (!name) {
        return;
    }
    if (name[0] == '?' && binder->variables && names_find(&model->object_names, name) == NONE) {
        if (role->is_group) {
            ITEM_FAULT(item,
                       "'%s' stands for one, but '%s' takes several; name them or leave it open",
                       name, role->name);
        }
        add_cast(binder, item, (Binding){slot, .variable = names_add(binder->variables, name)});
        return;
    }
    ObjectId object = compiler_find(compiler, item, AT_VALUE, "object", name, &model->object_names);
    TypeId type = object == NONE ? NONE : model->objects[object].type;
    if (type == NONE || role->type == NONE) {
        return;
    }
    if (!model_type_is(model, type, role->type)) {
        order_report_type(compiler, item, name, type, role);
    }
    add_cast(binder, item, (Binding){slot, value_object(object), .variable = NONE});
}

static void read_role(Binder *binder, uint32_t slot, const Item *entry)
{
    const Slot *role = slot_of(binder, slot);
    Items members = item_elements(entry);
    if (role->type != NONE && (members.count < role->fewest || members.count > role->most)) {
        order_report_count(entry, role, members.count);
        return;
    }
    if (members.count == 0) {
        // A group that is given as empty is not open.
        ARRAY_PUSH(&binder->bindings, (Binding){slot, .variable = NONE});
    }
    for (uint32_t i = 0; i < min_u32(members.count, LIMIT_GROUP); i++) {
        read_member(binder, slot, &members.items[i]);
    }
}

uint32_t order_find_slot(Compiler *compiler, TreeId tree, const Item *entry, bool is_role)
{
    uint32_t slot = slots_find(compiler, tree, entry, AT_KEY, entry->key);
    if (slot != NONE && (compiler->model->trees[tree].slots[slot].kind == SLOT_OBJECT) != is_role) {
        ITEM_KEY_FAULT(entry,
                       is_role ? "'%s' is a parameter, not a role; move it to \"with\""
                               : "'%s' is a role, not a parameter; move it to \"cast\"",
                       entry->key);
        return NONE;
    }
    return entry->json ? slot : NONE;
}

static void read_cast(Binder *binder, const Item *cast)
{
    Items entries = item_entries(cast);
    ARRAY_EACH (const Item, entry, &entries) {
        uint32_t slot = order_find_slot(binder->compiler, binder->tree, entry, true);
        if (slot != NONE) {
            read_role(binder, slot, entry);
        }
    }
}

static void read_argument(Binder *binder, uint32_t slot, const Item *entry)
{
    Binding binding = {slot, .variable = NONE};
    const Slot *parameter = slot_of(binder, slot);
    if (parameter->type == NONE) {
        return;
    }
    if (parameter->kind == SLOT_TEXT) {
        binding.text = field_text(entry, binder->compiler->arena);
    } else {
        binding.value = value_read(binder->compiler, entry, parameter->kind);
    }
    ARRAY_PUSH(&binder->bindings, binding);
}

static void read_arguments(Binder *binder, const Item *with)
{
    Items entries = item_entries(with);
    ARRAY_EACH (const Item, entry, &entries) {
        uint32_t slot = order_find_slot(binder->compiler, binder->tree, entry, false);
        if (slot != NONE) {
            read_argument(binder, slot, entry);
        }
    }
}

void order_check_arguments(Compiler *compiler, TreeId id, const Item *order)
{
    const Tree *tree = &compiler->model->trees[id];
    const Item *with = item_get(order, "with");
    // An argument that has an unknown name is likely the missing one, misspelt.
    size_t known_count = 0;
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        known_count += json_object_get(with->json, tree->slots[slot].name) != NULL;
    }
    bool has_stray =
        with->json && (!json_is_object(with->json) || json_object_size(with->json) > known_count);
    for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
        if (slot_needs_argument(slot) && !has_stray && !item_get(with, slot->name)->json &&
            !item_get(item_get(order, "cast"), slot->name)->json) {
            ITEM_FAULT(with, "'%s' needs '%s'; add \"with\": {\"%s\": %s}", tree->name, slot->name,
                       slot->name, slot_example(slot));
        }
    }
}

Order order_read(Compiler *compiler, const Item *item, Names *variables)
{
    const Model *model = compiler->model;
    Order order = {compiler_look_up(compiler, item_need(item, "event", "\"an event's name\""),
                                    "event", &model->event_names)};
    if (order.event == NONE) {
        return order;
    }
    Binder binder = {compiler, model->events[order.event].tree, variables};
    read_cast(&binder, item_get(item, "cast"));
    read_arguments(&binder, item_get(item, "with"));
    order_check_arguments(compiler, binder.tree, item);
    order.bindings = COMPILER_KEEP(compiler, binder.bindings);
    order.binding_count = binder.bindings.count;
    ARRAY_FREE(&binder.bindings);
    return order;
}
