#include "model/changes.h"

#include "model/likeness.h"

static bool are_spreads_equal(Spread a, Spread b)
{
    return a.low == b.low && a.high == b.high;
}

static bool are_types_alike(const Mapping *mapping, TypeId old_id, TypeId next_id)
{
    const Type *old = &mapping->old->types[old_id];
    const Type *next = &mapping->next->types[next_id];
    bool is_alike = old->ancestor_count == next->ancestor_count &&
                    old->field_count == next->field_count && old->show_count == next->show_count;
    for (uint32_t i = 0; is_alike && i < old->ancestor_count; i++) {
        is_alike = model_type_is(mapping->next, next_id,
                                 mapping_id(mapping, NAME_TYPE, old->ancestors[i]));
    }
    for (uint32_t i = 0; is_alike && i < old->field_count; i++) {
        is_alike = likeness_of_ids(mapping, NAME_KEY, old->fields[i].key, next->fields[i].key);
    }
    for (uint32_t i = 0; is_alike && i < old->show_count; i++) {
        const Show *was = &old->shows[i];
        const Show *is = &next->shows[i];
        is_alike = was->kind == is->kind && likeness_of_ids(mapping, NAME_KEY, was->key, is->key) &&
                   likeness_of_ids(mapping, NAME_SYMBOL, was->symbol, is->symbol);
    }
    return is_alike;
}

static bool are_routines_alike(const Mapping *mapping, const Object *old, const Object *next)
{
    bool is_alike = old->routine_count == next->routine_count;
    for (uint32_t i = 0; is_alike && i < old->routine_count; i++) {
        is_alike = likeness_of_ids(mapping, NAME_EVENT, old->routines[i], next->routines[i]);
    }
    return is_alike;
}

static uint64_t shape_of_crowd(const Model *model, ObjectId crowd)
{
    return polygon_hash(&model->zones[model_crowd(model, crowd)->zone].polygon);
}

static bool is_moved(const Mapping *mapping, ObjectId id, const Object *old, const Object *next)
{
    if (model_is_crowd(mapping->old, id)) {
        return shape_of_crowd(mapping->old, id) !=
               shape_of_crowd(mapping->next, mapping_object(mapping, id));
    }
    if (old->is_in_palette != next->is_in_palette) {
        return true;
    }
    if (model_is_actor(mapping->old, id) && !old->is_placed) {
        return next->is_placed || !likeness_of_ids(mapping, NAME_ZONE, old->zone, next->zone);
    }
    if (model_is_actor(mapping->old, id)) {
        return !next->is_placed || !vec2_equals(old->at, next->at);
    }
    return !vec2_equals(old->at, next->at) || !are_spreads_equal(old->heading, next->heading) ||
           (old->prop == NONE) != (next->prop == NONE);
}

static ObjectChange find_change(const Mapping *mapping, ObjectId id)
{
    if (mapping_loses(mapping, NAME_OBJECT, id)) {
        return (ObjectChange){.is_gone = true};
    }
    const Object *old = &mapping->old->objects[id];
    const Object *next = &mapping->next->objects[mapping_object(mapping, id)];
    return (ObjectChange){
        .is_moved = is_moved(mapping, id, old, next),
        .is_turned = !are_spreads_equal(old->heading, next->heading),
        .is_resized = old->radius_m != next->radius_m,
        .is_retyped = !are_types_alike(mapping, old->type, next->type),
        .has_new_routine = !are_routines_alike(mapping, old, next),
    };
}

static void compare_starts(Mapping *mapping, ObjectId old, ObjectId next)
{
    const Type *type = model_type_of(mapping->old, old);
    for (const Field *was = type->fields; was < type->fields + type->field_count; was++) {
        const Field *is = model_field(mapping->next, next, mapping_id(mapping, NAME_KEY, was->key));
        if (is && (was->is_flag != is->is_flag ||
                   !are_spreads_equal(model_start_of(mapping->old, old, was->key),
                                      model_start_of(mapping->next, next, is->key)))) {
            ARRAY_PUSH(&mapping->restatements, (Restatement){next, is->key, NONE});
        }
    }
}

static void add_to_shifts(Mapping *mapping, ObjectId old, ObjectId next)
{
    if (mapping->shifts.count > 0) {
        Shift *last = &mapping->shifts.items[mapping->shifts.count - 1];
        if (last->from + last->count == old && last->to + last->count == next) {
            last->count++;
            return;
        }
    }
    ARRAY_PUSH(&mapping->shifts, (Shift){old, next, 1});
}

static void restate_missing(Mapping *mapping, const Links *these, const Links *those,
                            bool is_linked)
{
    ARRAY_EACH (const Link, link, these) {
        if (!bsearch(link, those->items, those->count, sizeof *link, link_compare)) {
            ARRAY_PUSH(&mapping->restatements,
                       (Restatement){link->from, link->relation, link->to, is_linked});
        }
    }
}

static void compare_all_links(Mapping *mapping)
{
    Links were = {0};
    Links are = {0};
    ARRAY_RESIZE(&were, 0);
    ARRAY_RESIZE(&are, 0);
    for (uint32_t i = 0; i < mapping->old->link_count; i++) {
        const Link *old = &mapping->old->links[i];
        Link link = {mapping_id(mapping, NAME_RELATION, old->relation),
                     mapping_object(mapping, old->from), mapping_object(mapping, old->to)};
        if (link.relation != NONE && link.from != NONE && link.to != NONE) {
            ARRAY_PUSH(&were, link);
        }
    }
    for (uint32_t i = 0; i < mapping->next->link_count; i++) {
        ARRAY_PUSH(&are, mapping->next->links[i]);
    }
    ARRAY_SORT(&were, link_compare);
    ARRAY_SORT(&are, link_compare);
    restate_missing(mapping, &were, &are, false);
    restate_missing(mapping, &are, &were, true);
    ARRAY_FREE(&were);
    ARRAY_FREE(&are);
}

void changes_find_in_objects(Mapping *mapping)
{
    mapping->keeps_objects = model_object_count(mapping->old) == model_object_count(mapping->next);
    for (ObjectId id = 0; id < model_object_count(mapping->old); id++) {
        ObjectChange change = find_change(mapping, id);
        mapping->keeps_objects &= mapping_object(mapping, id) == id && !change.is_retyped;
        ARRAY_PUSH(&mapping->changes, change);
        if (memcmp(&change, &(ObjectChange){0}, sizeof change) != 0) {
            ARRAY_PUSH(&mapping->changed, id);
        }
        if (!change.is_gone) {
            add_to_shifts(mapping, id, mapping_object(mapping, id));
            compare_starts(mapping, id, mapping_object(mapping, id));
        }
    }
    for (ObjectId id = 0; id < mapping->origins.count; id++) {
        if (mapping->origins.items[id] == NONE) {
            ARRAY_PUSH(&mapping->newcomers, id);
        }
    }
    compare_all_links(mapping);
}
