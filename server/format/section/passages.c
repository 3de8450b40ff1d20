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

// One event cannot control someone twice over, but may look at someone that it controls.
static void check_cast_once(const Binder *binder, const Slot *role, const Item *item,
                            const Term *term)
{
    ARRAY_EACH (const Argument, earlier, &binder->arguments) {
        const Slot *other = &binder->tree->slots[earlier->slot];
        bool is_same = earlier->operand.kind == term->operand.kind &&
                       earlier->operand.slot == term->operand.slot &&
                       earlier->operand.value.id == term->operand.value.id;
        if (is_same && (other == role || !(other->is_passive || role->is_passive))) {
            ITEM_FAULT(item, "'%s' is cast as '%s' already; cast someone else", term->name,
                       other->name);
            return;
        }
    }
}

// Returns whether it may stand for several.
static bool bind_member(Binder *binder, uint32_t slot, const Item *item)
{
    Compiler *compiler = binder->plotter->compiler;
    const Slot *role = &binder->tree->slots[slot];
    Term term = value_read_term(compiler, binder->plotter->scope, item, WANT_OBJECT);
    if (term_is_broken(&term)) {
        return true;
    }
    if (term.is_group && !role->is_group) {
        ITEM_FAULT(item,
                   "'%s' may be several or none, but '%s' takes one; make that a role such as "
                   "\"0..1 actor\"",
                   term.name, role->name);
    } else if (!term_could_be(compiler, &term, role->type)) {
        order_report_type(compiler, item, term.name, term.type, role);
    } else {
        check_cast_once(binder, role, item, &term);
        bind(binder, slot, term.operand);
    }
    return term.is_group;
}

static void bind_role(Binder *binder, uint32_t slot, const Item *entry)
{
    const Slot *role = &binder->tree->slots[slot];
    Items members = item_elements(entry);
    if (role->type == NONE) {
        return;
    }
    if (members.count > role->most) {
        order_report_count(entry, role, members.count);
        return;
    }
    bool may_be_more = false;
    ARRAY_EACH (const Item, member, &members) {
        may_be_more |= bind_member(binder, slot, member);
    }
    if (members.count < role->fewest && !may_be_more) {
        order_report_count(entry, role, members.count);
    } else if (members.count == 0) {
        // A group that is given as empty is not open.
        bind(binder, slot, (Operand){0});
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

// False, with one fault, if nothing in the node says what it is.
static bool check_keys(Item *item)
{
    static const char *const keywords[] = {"and", "or", "event", NULL};
    for (const char *const *keyword = keywords; *keyword; keyword++) {
        if (item_get(item, *keyword)->json) {
            return item_is_record(item, keyword[1] ? WORDS(*keyword, PASSAGE_KEYS)
                                                   : WORDS(ERRAND_KEYS, PASSAGE_KEYS));
        }
    }
    uint32_t earlier_errors = item->source->faults->error_count;
    item_check_spelling(item, keywords);
    if (item->source->faults->error_count == earlier_errors) {
        ITEM_FAULT(item, "this is no node of an episode; write {\"event\": ...}, {\"and\": [...]} "
                         "or {\"or\": [...]}");
    }
    return false;
}

static PassageKind kind_of(const Item *item)
{
    if (json_is_array(item->json) || item_get(item, "and")->json) {
        return PASSAGE_AND;
    }
    return item_get(item, "or")->json ? PASSAGE_OR : PASSAGE_LEAF;
}

static void read_passage(Plotter *plotter, Item *item, uint32_t parent)
{
    PassageKind kind = kind_of(item);
    uint32_t id = add_passage(plotter, kind, parent);
    if (json_is_array(item->json)) {
        read_children(plotter, item, id);
        return;
    }
    if (!json_is_string(item->json) && !check_keys(item)) {
        return;
    }
    Passage *passage = &plotter->passages.items[id];
    passage->title = field_text(item_get(item, "title"), plotter->compiler->arena);
    passage->trigger = passages_read_condition(plotter, item_get(item, "when"));
    passage->errands[PHASE_BEFORE] = read_optional_errand(plotter, item_get(item, "before"));
    passage->errands[PHASE_AFTER] = read_optional_errand(plotter, item_get(item, "after"));
    if (kind != PASSAGE_LEAF) {
        read_children(plotter, item_get(item, kind == PASSAGE_AND ? "and" : "or"), id);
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
