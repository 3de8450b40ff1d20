#include "model/likeness.h"

bool likeness_of_ids(const Mapping *mapping, NameKind kind, uint32_t old, uint32_t next)
{
    return next == NONE ? old == NONE : mapping_id(mapping, kind, old) == next;
}

bool likeness_of_texts(const char *old, const char *next)
{
    return old && next ? strcmp(old, next) == 0 : old == next;
}

static bool are_values_alike(const Mapping *mapping, Value old, Value next)
{
    if (old.kind != next.kind) {
        return false;
    }
    switch (old.kind) {
    case VALUE_OBJECT:
        return likeness_of_ids(mapping, NAME_OBJECT, old.id, next.id);
    case VALUE_ZONE:
        return likeness_of_ids(mapping, NAME_ZONE, old.id, next.id);
    case VALUE_SYMBOL:
        return likeness_of_ids(mapping, NAME_SYMBOL, old.id, next.id);
    default:
        return old.count == next.count;
    }
}

bool likeness_of_operands(const Mapping *mapping, const Operand *old, const Operand *next)
{
    NameKind member = mapping_kind_of_member(old);
    return old->kind == next->kind && old->slot == next->slot && old->high == next->high &&
           are_values_alike(mapping, old->value, next->value) &&
           old->member_kind == next->member_kind &&
           (old->member_kind == MEMBER_NONE ||
            likeness_of_ids(mapping, member, old->member, next->member)) &&
           (old->member_kind != MEMBER_OPINION ||
            likeness_of_operands(mapping, old->judge, next->judge));
}

static bool are_operands_alike(const Mapping *mapping, const Operand *old, const Operand *next,
                               size_t count)
{
    bool is_alike = true;
    for (size_t i = 0; is_alike && i < count; i++) {
        is_alike = likeness_of_operands(mapping, &old[i], &next[i]);
    }
    return is_alike;
}

static bool are_literals_alike(const Mapping *mapping, const Literal *old, const Literal *next)
{
    NameKind kind = mapping_kind_of_atom(old->kind);
    return old->kind == next->kind && old->negated == next->negated &&
           (kind == NAME_KIND_COUNT || likeness_of_ids(mapping, kind, old->id, next->id)) &&
           are_operands_alike(mapping, old->operands, next->operands, COUNT_OF(old->operands));
}

bool likeness_of_conditions(const Mapping *mapping, const Condition *old, const Condition *next)
{
    bool is_alike = old->clause_count == next->clause_count;
    for (uint32_t i = 0; is_alike && i < old->clause_count; i++) {
        const Clause *was = &old->clauses[i];
        const Clause *is = &next->clauses[i];
        is_alike = was->literal_count == is->literal_count;
        for (uint32_t j = 0; is_alike && j < was->literal_count; j++) {
            is_alike = are_literals_alike(mapping, &was->literals[j], &is->literals[j]);
        }
    }
    return is_alike;
}

static bool are_slots_alike(const Mapping *mapping, const Slot *old, const Slot *next)
{
    return likeness_of_texts(old->name, next->name) && old->kind == next->kind &&
           are_values_alike(mapping, old->fallback, next->fallback) &&
           (old->kind != SLOT_OBJECT ||
            likeness_of_ids(mapping, NAME_TYPE, old->type, next->type)) &&
           old->is_passive == next->is_passive && old->is_implicit == next->is_implicit &&
           old->is_group == next->is_group && old->fewest == next->fewest &&
           old->most == next->most;
}

bool likeness_of_roles(const Mapping *mapping, const Tree *old, const Tree *next)
{
    bool is_alike = old->slot_count == next->slot_count && old->scope_size == next->scope_size;
    for (uint32_t i = 0; is_alike && i < old->slot_count; i++) {
        is_alike = are_slots_alike(mapping, &old->slots[i], &next->slots[i]);
    }
    return is_alike;
}

bool likeness_of_orders(const Mapping *mapping, const Order *old, const Order *next)
{
    bool is_alike = likeness_of_ids(mapping, NAME_EVENT, old->event, next->event) &&
                    old->binding_count == next->binding_count;
    for (uint32_t i = 0; is_alike && i < old->binding_count; i++) {
        const Binding *was = &old->bindings[i];
        const Binding *is = &next->bindings[i];
        is_alike =
            likeness_of_texts(model_event_tree(mapping->old, old->event)->slots[was->slot].name,
                              model_event_tree(mapping->next, next->event)->slots[is->slot].name) &&
            are_values_alike(mapping, was->value, is->value) &&
            likeness_of_texts(was->text, is->text) &&
            (was->variable == NONE) == (is->variable == NONE);
    }
    return is_alike;
}

bool likeness_of_effects(const Mapping *mapping, const Effect *old, const Effect *next)
{
    NameKind kind = effect_is_relation(old) ? NAME_RELATION : NAME_KEY;
    return old->kind == next->kind && likeness_of_ids(mapping, kind, old->id, next->id) &&
           likeness_of_operands(mapping, &old->subject, &next->subject) &&
           likeness_of_operands(mapping, &old->other, &next->other);
}

static bool are_eaches_alike(const Mapping *mapping, const Each *old, const Each *next)
{
    return old->mode == next->mode && old->slot == next->slot &&
           old->admits_late == next->admits_late &&
           likeness_of_ids(mapping, NAME_TYPE, old->type, next->type) &&
           likeness_of_ids(mapping, NAME_AFFORDANCE, old->offers, next->offers);
}

// The fields that only one kind of node uses.
static bool are_particulars_alike(const Mapping *mapping, const Node *old, const Node *next)
{
    switch (old->kind) {
    case NODE_VERB:
        return old->verb == next->verb;
    case NODE_USE:
        return likeness_of_ids(mapping, NAME_AFFORDANCE, old->target, next->target);
    case NODE_CALL:
        return likeness_of_ids(mapping, NAME_SUBTREE, old->target - mapping->old->first_subtree,
                               next->target - mapping->next->first_subtree);
    case NODE_SET:
        return likeness_of_effects(mapping, &old->effect, &next->effect);
    case NODE_EACH:
        return are_eaches_alike(mapping, &old->each, &next->each);
    default:
        return true;
    }
}

static bool are_nodes_alike(const Mapping *mapping, NodeId old_id, NodeId next_id)
{
    const Node *old = &mapping->old->nodes[old_id];
    const Node *next = &mapping->next->nodes[next_id];
    bool is_alike =
        old->kind == next->kind && old->child_count == next->child_count &&
        old->named_count == next->named_count && are_particulars_alike(mapping, old, next) &&
        likeness_of_operands(mapping, &old->subject, &next->subject) &&
        are_operands_alike(mapping, old->arguments, next->arguments, VERB_MOST_ARGUMENTS) &&
        likeness_of_conditions(mapping, &old->condition, &next->condition);
    for (uint32_t i = 0; is_alike && i < old->named_count; i++) {
        is_alike = likeness_of_ids(mapping, NAME_SYMBOL, old->named[i].name, next->named[i].name) &&
                   likeness_of_operands(mapping, &old->named[i].operand, &next->named[i].operand);
    }
    for (uint32_t i = 0; is_alike && i < old->child_count; i++) {
        is_alike = are_nodes_alike(mapping, old->children[i], next->children[i]);
    }
    return is_alike;
}

static void pair_nodes(Mapping *mapping, NodeId old, NodeId next)
{
    mapping->ids[NAME_NODE].items[old] = next;
    for (uint32_t i = 0; i < mapping->old->nodes[old].child_count; i++) {
        pair_nodes(mapping, mapping->old->nodes[old].children[i],
                   mapping->next->nodes[next].children[i]);
    }
}

void likeness_match_trees(Mapping *mapping, TreeId old_id, TreeId next_id)
{
    const Tree *old = &mapping->old->trees[old_id];
    const Tree *next = &mapping->next->trees[next_id];
    if (mapping_id(mapping, NAME_TREE, old_id) == NONE && likeness_of_roles(mapping, old, next) &&
        likeness_of_conditions(mapping, &old->pre, &next->pre) &&
        are_nodes_alike(mapping, old->root, next->root)) {
        mapping->ids[NAME_TREE].items[old_id] = next_id;
        pair_nodes(mapping, old->root, next->root);
    }
}
