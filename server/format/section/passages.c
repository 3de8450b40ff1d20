#include "format/section/passages.h"

#include "format/phrase/condition.h"
#include "format/phrase/value.h"
#include "format/section/sections.h"
#include "format/tree/slots.h"

#define ERRAND_KEYS "event", "cast", "with"
#define PASSAGE_KEYS "when", "before", "after", "title"

typedef struct {
    Plotter *plotter;
    const Tree *tree;
    ARRAY(Argument) arguments;
} Binder;

Condition passages_read_condition(Plotter *plotter, const Item *item)
{
    Condition condition = condition_read(plotter->compiler, plotter->scope, item);
    for (uint32_t i = 0; i < condition.clause_count; i++) {
        plotter->slots_read |= condition.clauses[i].slots_read;
    }
    return condition;
}

static void bind(Binder *binder, uint32_t slot, Operand operand)
{
    Plotter *plotter = binder->plotter;
    const Slot *role = &binder->tree->slots[slot];
    ARRAY_PUSH(&binder->arguments, (Argument){slot, operand});
    plotter->slots_read |= operand_slots(&operand);
    if (slot_is_controlled(role) && operand.kind == OPERAND_SLOT) {
        plotter->slots_taken |= UINT64_C(1) << operand.slot;
    } else if (slot_is_controlled(role) && operand.value.kind == VALUE_OBJECT) {
        ARRAY_PUSH(&plotter->named, operand.value.id);
    }
    bool is_other = operand.kind == OPERAND_SLOT && operand.slot == RULE_OTHER;
    if (is_other && role->kind == SLOT_OBJECT &&
        compiler_type_is(plotter->compiler, role->type, plotter->other_type)) {
        plotter->other_type = role->type;
    }
}

static void bind_role(Binder *binder, uint32_t slot, const Item *entry)
{
    Compiler *compiler = binder->plotter->compiler;
    const Slot *role = &binder->tree->slots[slot];
    Items members = item_elements(entry);
    if (members.count > role->most || (!role->is_group && members.count == 0)) {
        ITEM_FAULT(entry, "'%s' takes %s%u, not %u; change the list", role->name,
                   role->is_group ? "at most " : "", role->most, members.count);
        return;
    }
    if (members.count == 0) {
        bind(binder, slot, (Operand){0});
    }
    ARRAY_EACH (const Item, member, &members) {
        Term term = value_read_term(compiler, binder->plotter->scope, member, WANT_OBJECT);
        if (term.is_group && !role->is_group) {
            ITEM_FAULT(member,
                       "'%s' may be several or none, but '%s' takes one; make that a role such as "
                       "\"0..1 actor\"",
                       term.name, role->name);
        } else if (!term_is_broken(&term) && !term_could_be(compiler, &term, role->type)) {
            ITEM_FAULT(
                member,
                "'%s' is of type '%s', but the role '%s' takes type '%s'; cast one of that type",
                term.name, compiler_type_name(compiler, term.type), role->name,
                compiler_type_name(compiler, role->type));
        }
        bind(binder, slot, term.operand);
    }
}

// With no `cast` at all, the owner leads, as in a routine.
static void bind_lead(Binder *binder)
{
    const Plotter *plotter = binder->plotter;
    for (uint32_t slot = 0; slot < binder->tree->slot_count; slot++) {
        const Slot *role = &binder->tree->slots[slot];
        if (slot_is_controlled(role) && !role->is_group &&
            compiler_could_be(plotter->compiler, plotter->scope->slots[RULE_SELF].type,
                              role->type)) {
            bind(binder, slot, (Operand){OPERAND_SLOT, RULE_SELF});
            return;
        }
    }
}

static void bind_entries(Binder *binder, TreeId tree, const Item *errand, bool are_roles)
{
    Compiler *compiler = binder->plotter->compiler;
    Items entries = item_entries(item_get(errand, are_roles ? "cast" : "with"));
    ARRAY_EACH (const Item, entry, &entries) {
        uint32_t slot = order_find_slot(compiler, tree, entry, are_roles);
        if (slot != NONE && are_roles) {
            bind_role(binder, slot, entry);
        } else if (slot != NONE && binder->tree->slots[slot].type != NONE) {
            Want want = term_want_of_slot(&binder->tree->slots[slot]);
            bind(binder, slot,
                 value_read_term(compiler, binder->plotter->scope, entry, want).operand);
        }
    }
}

static Errand read_errand(Plotter *plotter, const Item *item)
{
    Compiler *compiler = plotter->compiler;
    const Model *model = compiler->model;
    const Item *name =
        json_is_string(item->json) ? item : item_need(item, "event", "\"an event's name\"");
    Errand errand = {compiler_look_up(compiler, name, "event", &model->event_names)};
    if (errand.event == NONE) {
        return errand;
    }
    TreeId tree = model->events[errand.event].tree;
    Binder binder = {plotter, &model->trees[tree]};
    if (!item_get(item, "cast")->json) {
        bind_lead(&binder);
    }
    bind_entries(&binder, tree, item, true);
    bind_entries(&binder, tree, item, false);
    order_check_arguments(compiler, tree, item);
    errand.arguments = COMPILER_KEEP(compiler, binder.arguments);
    errand.argument_count = binder.arguments.count;
    ARRAY_FREE(&binder.arguments);
    return errand;
}

static Errand read_optional_errand(Plotter *plotter, Item *item)
{
    bool is_given =
        json_is_string(item->json) || (item->json && item_is_record(item, WORDS(ERRAND_KEYS)));
    return is_given ? read_errand(plotter, item) : (Errand){NONE};
}

static uint32_t add_passage(Plotter *plotter, PassageKind kind, uint32_t parent)
{
    Passage passage = {kind, parent, plotter->passages.count + 1,
                       .errands = {{NONE}, {NONE}, {NONE}}};
    ARRAY_PUSH(&plotter->passages, passage);
    return plotter->passages.count - 1;
}

void passages_read_leaf(Plotter *plotter, const Item *item)
{
    uint32_t id = add_passage(plotter, PASSAGE_LEAF, NONE);
    plotter->passages.items[id].errands[PHASE_EVENT] = read_errand(plotter, item);
}

static void read_passage(Plotter *plotter, Item *item, uint32_t parent);

static void read_children(Plotter *plotter, const Item *list, uint32_t id)
{
    Items children = item_elements(list);
    if (children.count == 0) {
        ITEM_FAULT(list, "this is empty; add an {\"event\": ...} to it");
    }
    ARRAY_EACH (Item, child, &children) {
        if (plotter->passages.count <= LIMIT_PASSAGES) {
            read_passage(plotter, child, id);
        }
    }
    plotter->passages.items[id].end = plotter->passages.count;
}

static void read_passage(Plotter *plotter, Item *item, uint32_t parent)
{
    if (json_is_array(item->json)) {
        read_children(plotter, item, add_passage(plotter, PASSAGE_AND, parent));
        return;
    }
    const char *keyword = item_get(item, "and")->json  ? "and"
                          : item_get(item, "or")->json ? "or"
                                                       : NULL;
    uint32_t id = add_passage(plotter,
                              !keyword            ? PASSAGE_LEAF
                              : keyword[0] == 'a' ? PASSAGE_AND
                                                  : PASSAGE_OR,
                              parent);
    if (!json_is_string(item->json) &&
        !item_is_record(item, keyword ? WORDS(keyword, PASSAGE_KEYS)
                                      : WORDS(ERRAND_KEYS, PASSAGE_KEYS))) {
        return;
    }
    Passage *passage = &plotter->passages.items[id];
    passage->title = field_text(item_get(item, "title"), plotter->compiler->arena);
    passage->trigger = passages_read_condition(plotter, item_get(item, "when"));
    passage->errands[PHASE_BEFORE] = read_optional_errand(plotter, item_get(item, "before"));
    passage->errands[PHASE_AFTER] = read_optional_errand(plotter, item_get(item, "after"));
    if (keyword) {
        read_children(plotter, item_get(item, keyword), id);
    } else {
        passage->errands[PHASE_EVENT] = read_errand(plotter, item);
    }
}

void passages_read_tree(Plotter *plotter, Item *item)
{
    if (item->json) {
        read_passage(plotter, item, NONE);
    }
    if (plotter->passages.count > LIMIT_PASSAGES) {
        ITEM_FAULT(item, "this tree is over the limit of %d nodes; split the episode",
                   LIMIT_PASSAGES);
    }
}
