#include "model/changes.h"

#include "model/likeness.h"

static bool are_outcomes_alike(const Mapping *mapping, const Event *old, const Event *next)
{
    bool is_alike = old->post_count == next->post_count && old->is_withheld == next->is_withheld;
    for (uint32_t i = 0; is_alike && i < old->post_count; i++) {
        is_alike = likeness_of_effects(mapping, &old->post[i], &next->post[i]);
    }
    return is_alike;
}

static void match_events(Mapping *mapping)
{
    for (EventId old = 0; old < names_count(&mapping->old->event_names); old++) {
        if (mapping_loses(mapping, NAME_EVENT, old)) {
            continue;
        }
        const Event *was = &mapping->old->events[old];
        const Event *is = &mapping->next->events[mapping_id(mapping, NAME_EVENT, old)];
        likeness_match_trees(mapping, was->tree, is->tree);
        mapping->is_eventful |= !are_outcomes_alike(mapping, was, is);
    }
}

static void match_affordances(Mapping *mapping, TypeId old, TypeId next)
{
    Sparse offers = mapping->old->types[old].tree_of_affordance;
    uint32_t count = names_count(&mapping->old->affordance_names);
    for (AffordanceId id = 0; (id = sparse_next(offers, id, count)) < count; id++) {
        TreeId was = sparse_get(offers, id);
        AffordanceId next_id = mapping_id(mapping, NAME_AFFORDANCE, id);
        TreeId is = next_id == NONE
                        ? NONE
                        : sparse_get(mapping->next->types[next].tree_of_affordance, next_id);
        if (is != NONE) {
            likeness_match_trees(mapping, was, is);
        }
        mapping->keeps_trees &= likeness_of_ids(mapping, NAME_TREE, was, is);
    }
}

static void match_subtrees(Mapping *mapping)
{
    for (uint32_t old = 0; old < mapping->ids[NAME_SUBTREE].count; old++) {
        uint32_t next = mapping_id(mapping, NAME_SUBTREE, old);
        if (next != NONE) {
            likeness_match_trees(mapping, mapping->old->first_subtree + old,
                                 mapping->next->first_subtree + next);
        }
    }
}

static bool names_upset_object(const Mapping *mapping, const Operand *operand)
{
    return operand->kind == OPERAND_CONSTANT && operand->value.kind == VALUE_OBJECT &&
           mapping_upsets(mapping, operand->value.id);
}

static bool is_node_upset(const Mapping *mapping, NodeId id)
{
    const Node *node = &mapping->old->nodes[id];
    bool is_upset = mapping_loses(mapping, NAME_NODE, id) ||
                    names_upset_object(mapping, &node->subject) ||
                    names_upset_object(mapping, &node->arguments[0]);
    for (uint32_t i = 0; i < node->named_count; i++) {
        is_upset = is_upset || names_upset_object(mapping, &node->named[i].operand);
    }
    return is_upset;
}

static void compare_trees(Mapping *mapping)
{
    const Model *old = mapping->old;
    array_pad_ids(&mapping->ids[NAME_TREE], old->tree_count);
    array_pad_ids(&mapping->ids[NAME_NODE], old->node_count);
    mapping->keeps_trees = true;
    match_events(mapping);
    match_subtrees(mapping);
    for (TypeId type = 0; type < names_count(&old->type_names); type++) {
        if (!mapping_loses(mapping, NAME_TYPE, type)) {
            match_affordances(mapping, type, mapping_id(mapping, NAME_TYPE, type));
        }
    }
    for (NodeId id = 0; id < old->node_count; id++) {
        ARRAY_PUSH(&mapping->is_node_upset, is_node_upset(mapping, id));
        mapping->keeps_trees &= !mapping->is_node_upset.items[id];
    }
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        mapping->keeps_trees &= !mapping->changes.items[*object].is_retyped;
    }
}

static bool are_errands_alike(const Mapping *mapping, const Errand *old, const Errand *next)
{
    bool is_alike = likeness_of_ids(mapping, NAME_EVENT, old->event, next->event) &&
                    old->argument_count == next->argument_count;
    for (uint32_t i = 0; is_alike && i < old->argument_count; i++) {
        is_alike =
            old->arguments[i].slot == next->arguments[i].slot &&
            likeness_of_operands(mapping, &old->arguments[i].operand, &next->arguments[i].operand);
    }
    return is_alike;
}

// Conditions and figures are read afresh at each turn, so they may differ.
static bool are_courses_alike(const Mapping *mapping, const Rule *old, const Rule *next)
{
    bool is_alike = old->passage_count == next->passage_count &&
                    old->slots_taken == next->slots_taken &&
                    old->named_count == next->named_count &&
                    likeness_of_roles(mapping, &old->roles, &next->roles);
    for (uint32_t i = 0; is_alike && i < old->named_count; i++) {
        is_alike = likeness_of_ids(mapping, NAME_OBJECT, old->named[i], next->named[i]);
    }
    for (uint32_t i = 0; is_alike && i < old->passage_count; i++) {
        const Passage *was = &old->passages[i];
        const Passage *is = &next->passages[i];
        is_alike = was->kind == is->kind && was->end == is->end;
        for (Phase phase = 0; is_alike && phase < PHASE_COUNT; phase++) {
            is_alike = are_errands_alike(mapping, &was->errands[phase], &is->errands[phase]);
        }
    }
    // With no `other` before, a pursuit has none to read.
    return is_alike && (old->other_type == NONE) == (next->other_type == NONE);
}

static bool are_rule_conditions_alike(const Mapping *mapping, const Rule *old, const Rule *next)
{
    return likeness_of_ids(mapping, NAME_TYPE, old->type, next->type) &&
           likeness_of_ids(mapping, NAME_OBJECT, old->object, next->object) &&
           likeness_of_ids(mapping, NAME_TYPE, old->other_type, next->other_type) &&
           rule_needs_stimulus(old) == rule_needs_stimulus(next) &&
           likeness_of_conditions(mapping, &old->own, &next->own) &&
           likeness_of_conditions(mapping, &old->pair, &next->pair);
}

static void compare_rules(Mapping *mapping)
{
    mapping->keeps_rule_sets = mapping->old->rule_count == mapping->next->rule_count;
    for (RuleId id = 0; id < mapping->old->rule_count; id++) {
        const Rule *old = &mapping->old->rules[id];
        RuleId next_id = mapping_id(mapping, NAME_RULE, id);
        const Rule *next = next_id == NONE ? NULL : &mapping->next->rules[next_id];
        ARRAY_PUSH(&mapping->keeps_course, next && are_courses_alike(mapping, old, next));
        mapping->keeps_rule_sets = mapping->keeps_rule_sets && next && next_id == id &&
                                   are_rule_conditions_alike(mapping, old, next);
    }
}

static bool are_numbers_equal(const uint32_t *old, uint32_t old_count, const uint32_t *next,
                              uint32_t next_count)
{
    return old_count == next_count &&
           (old_count == 0 || memcmp(old, next, old_count * sizeof *old) == 0);
}

static bool are_steps_alike(const Mapping *mapping, const Step *old, const Step *next)
{
    bool is_alike =
        likeness_of_texts(old->name, next->name) && likeness_of_texts(old->title, next->title) &&
        likeness_of_orders(mapping, &old->order, &next->order) && old->beat == next->beat &&
        are_numbers_equal(old->after, old->after_count, next->after, next->after_count) &&
        are_numbers_equal(old->ends_with, old->ends_with_count, next->ends_with,
                          next->ends_with_count) &&
        old->on_fail == next->on_fail && old->patience_ticks == next->patience_ticks &&
        old->is_pinned == next->is_pinned && old->pin_ticks == next->pin_ticks;
    for (uint32_t i = 0; is_alike && i < old->order.binding_count; i++) {
        is_alike = old->order.bindings[i].variable == next->order.bindings[i].variable;
    }
    return is_alike;
}

static bool are_arcs_alike(const Mapping *mapping, const Arc *old, const Arc *next)
{
    bool is_alike =
        likeness_of_texts(old->name, next->name) && likeness_of_texts(old->title, next->title) &&
        old->step_count == next->step_count && old->beat_title_count == next->beat_title_count &&
        old->is_protected == next->is_protected && old->method == next->method &&
        old->patience_ticks == next->patience_ticks &&
        likeness_of_conditions(mapping, &old->goal, &next->goal);
    for (uint32_t i = 0; is_alike && i < old->step_count; i++) {
        is_alike = are_steps_alike(mapping, &old->steps[i], &next->steps[i]);
    }
    for (uint32_t i = 0; is_alike && i < old->beat_title_count; i++) {
        is_alike = old->beat_titles[i].beat == next->beat_titles[i].beat &&
                   likeness_of_texts(old->beat_titles[i].title, next->beat_titles[i].title);
    }
    return is_alike;
}

static void compare_arcs(Mapping *mapping)
{
    for (uint32_t id = 0; id < names_count(&mapping->old->arc_names); id++) {
        uint32_t next = mapping_id(mapping, NAME_ARC, id);
        ARRAY_PUSH(&mapping->is_arc_edited,
                   next != NONE && !are_arcs_alike(mapping, &mapping->old->arcs[id],
                                                   &mapping->next->arcs[next]));
    }
}

static bool is_identity(const IdArray *ids)
{
    uint32_t id = 0;
    while (id < ids->count && ids->items[id] == id) {
        id++;
    }
    return id == ids->count;
}

static bool loses_any(const IdArray *ids)
{
    uint32_t id = 0;
    while (id < ids->count && ids->items[id] != NONE) {
        id++;
    }
    return id < ids->count;
}

void changes_find(Mapping *mapping)
{
    changes_find_in_objects(mapping);
    compare_trees(mapping);
    compare_rules(mapping);
    compare_arcs(mapping);
    mapping->ground_change = ground_compare(&mapping->old->ground, &mapping->next->ground);

    // The lines of speech that commands have brought are numbered after the model's symbols.
    mapping->keeps_ids =
        names_count(&mapping->old->symbols) == names_count(&mapping->next->symbols);
    mapping->is_eventful |= mapping->changed.count || mapping->newcomers.count ||
                            mapping->ground_change.count ||
                            mapping->old->node_count != mapping->next->node_count;
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        mapping->keeps_ids = mapping->keeps_ids && is_identity(&mapping->ids[kind]);
        mapping->is_eventful = mapping->is_eventful || loses_any(&mapping->ids[kind]);
    }
}
