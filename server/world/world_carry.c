// Carrying the world's state over to an edited model.
#include "world/world.h"

#include "base/memory.h"
#include "base/ticks.h"

// Returns false if the new model has no such fact.
static bool map_fact(const Mapping *mapping, Fact *fact)
{
    bool is_key = fact->other == NONE;
    *fact = (Fact){mapping_object(mapping, fact->subject),
                   mapping_id(mapping, is_key ? NAME_KEY : NAME_RELATION, fact->id),
                   mapping_object(mapping, fact->other)};
    return fact->subject != NONE && fact->id != NONE &&
           (is_key ? model_field(mapping->next, fact->subject, fact->id) != NULL
                   : fact->other != NONE);
}

static bool is_kept(const Mapping *mapping, Fact fact)
{
    return map_fact(mapping, &fact);
}

static void forget_lost_facts(Facts *facts, const Mapping *mapping)
{
    const Lease *leases = facts->leases.all.items;
    const Tie *ties = facts->ties.all.items;
    ARRAY_EACH (const ObjectFacts, object, &facts->objects) {
        for (uint32_t id = object->first_lease, next; id != NONE; id = next) {
            next = leases[id].of_subject.next;
            if (!is_kept(mapping, leases[id].fact)) {
                facts_end_lease(facts, id);
            }
        }
        for (uint32_t id = object->first_outward, next; id != NONE; id = next) {
            next = ties[id].outward.next;
            if (!is_kept(mapping, ties[id].fact)) {
                facts_settle(facts, ties[id].fact, 0);
            }
        }
    }
}

static void copy_values(Facts *next, const Facts *old, const Mapping *mapping, ObjectId object)
{
    ObjectId id = mapping_object(mapping, object);
    const Type *was = model_type_of(mapping->old, object);
    const Type *is = model_type_of(mapping->next, id);
    ObjectFacts row = old->objects.items[object];
    uint32_t first_value = next->objects.items[id].first_value;
    for (uint32_t i = 0; i < was->field_count; i++) {
        KeyId key = mapping_id(mapping, NAME_KEY, was->fields[i].key);
        if (key != NONE && sparse_get(is->field_of_key, key) != NONE) {
            next->values.items[first_value + sparse_get(is->field_of_key, key)] =
                old->values.items[row.first_value + i];
        }
    }
    row.first_value = first_value;
    next->objects.items[id] = row;
}

static void carry_values(Facts *next, Facts *old, const Mapping *mapping)
{
    if (mapping->keeps_objects) {
        MEMORY_SWAP(&next->objects, &old->objects);
        MEMORY_SWAP(&next->values, &old->values);
        return;
    }
    for (ObjectId object = 0; object < old->objects.count; object++) {
        if (!mapping_loses(mapping, NAME_OBJECT, object)) {
            copy_values(next, old, mapping, object);
        }
    }
    // Their links are among the restatements.
    ARRAY_EACH (const ObjectId, id, &mapping->newcomers) {
        ObjectFacts *row = &next->objects.items[*id];
        *row = (ObjectFacts){row->first_value, NONE, NONE, NONE};
    }
}

static void facts_carry_over(Facts *next, Facts *old, const Mapping *mapping)
{
    if (!mapping->keeps_ids || !mapping->keeps_objects) {
        forget_lost_facts(old, mapping);
    }
    carry_values(next, old, mapping);
    MEMORY_SWAP(&next->leases, &old->leases);
    MEMORY_SWAP(&next->ties, &old->ties);
    MEMORY_SWAP(&next->first_lease_of_run, &old->first_lease_of_run);
    next->settled_version = old->settled_version;
    if (mapping->keeps_ids) {
        return;
    }
    ARRAY_EACH (Lease, lease, &next->leases.all) {
        map_fact(mapping, &lease->fact);
    }
    ARRAY_EACH (Tie, tie, &next->ties.all) {
        map_fact(mapping, &tie->fact);
    }
}

static void map_impressions(Recall *recall, Acquaintance *known, const Mapping *mapping)
{
    Impression *all = recall->impressions.all.items;
    for (uint32_t id = known->first_impression, next; id != NONE; id = next) {
        next = all[id].link.next;
        mapping_update(mapping, all[id].kind == IMPRESSION_DEED ? NAME_EVENT : NAME_KEY,
                       &all[id].id);
        if (all[id].id == NONE) {
            chain_remove(&known->first_impression, CHAIN_LINKS(all, link), id);
            POOL_GIVE_BACK(&recall->impressions, id);
        }
    }
}

static void recall_carry_over(Recall *next, Recall *old, const Mapping *mapping)
{
    Acquaintance *all = old->acquaintances.all.items;
    for (ObjectId self = 0; !mapping->keeps_ids && self < old->firsts.count; self++) {
        for (uint32_t id = old->firsts.items[self], later; id != NONE; id = later) {
            later = all[id].link.next;
            mapping_update(mapping, NAME_OBJECT, &all[id].other);
            if (all[id].other == NONE || mapping_loses(mapping, NAME_OBJECT, self)) {
                recall_forget(old, self, id);
            } else {
                map_impressions(old, &all[id], mapping);
            }
        }
    }
    MEMORY_SWAP(&next->acquaintances, &old->acquaintances);
    MEMORY_SWAP(&next->impressions, &old->impressions);
    mapping_copy_sparse(mapping, &next->firsts, &old->firsts);
}

SymbolId world_map_symbol(World *next, const Mapping *mapping, SymbolId symbol)
{
    const Names *known = &mapping->old->symbols;
    if (symbol == NONE) {
        return NONE;
    }
    if (symbol >= names_count(known)) {
        return symbol - names_count(known) + names_count(next->symbols.known);
    }
    SymbolId id = mapping_id(mapping, NAME_SYMBOL, symbol);
    return id != NONE ? id : symbols_add(&next->symbols, names_get(known, symbol));
}

Value world_map_value(World *next, const Mapping *mapping, Value value)
{
    if (value.kind == VALUE_OBJECT || value.kind == VALUE_ZONE) {
        mapping_update(mapping, value.kind == VALUE_OBJECT ? NAME_OBJECT : NAME_ZONE, &value.id);
        return value.id == NONE ? (Value){0} : value;
    }
    return value.kind == VALUE_SYMBOL ? value_symbol(world_map_symbol(next, mapping, value.id))
                                      : value;
}

static void carry_scopes(World *next, World *old, const Mapping *mapping)
{
    MEMORY_SWAP(&next->symbols.added, &old->symbols.added);
    MEMORY_SWAP(&next->symbols.starts, &old->symbols.starts);
    MEMORY_SWAP(&next->scopes, &old->scopes);
    MEMORY_SWAP(&next->doings, &old->doings);
    if (mapping->keeps_ids) {
        return;
    }
    ARRAY_EACH (Value, value, &next->scopes.values) {
        *value = world_map_value(next, mapping, *value);
    }
    ARRAY_EACH (Doing, doing, &next->doings) {
        mapping_update(mapping, NAME_EVENT, &doing->event);
    }
}

static void carry_stirs(World *next, const World *old, const Mapping *mapping)
{
    ARRAY_EACH (const Stir, stir, &old->stirs) {
        if (!mapping_loses(mapping, NAME_OBJECT, stir->object) &&
            !mapping_loses(mapping, NAME_KEY, stir->key)) {
            world_note_key(next, mapping_object(mapping, stir->object),
                           mapping_id(mapping, NAME_KEY, stir->key));
        }
    }
}

// An edited start sets the clock. An edited rate only changes how it goes on.
static void carry_clock(World *next, const World *old)
{
    const Model *was = old->model;
    const Model *is = next->model;
    double run_s = ticks_to_seconds(old->tick - 1);
    next->tick = old->tick;
    next->clock_shift_s = is->clock_start_s == was->clock_start_s
                              ? old->clock_shift_s + run_s * (was->clock_rate - is->clock_rate)
                              : -run_s * is->clock_rate;
}

void world_carry_over(World *next, World *old, const Mapping *mapping)
{
    carry_clock(next, old);
    facts_carry_over(&next->facts, &old->facts, mapping);
    recall_carry_over(&next->recall, &old->recall, mapping);
    carry_scopes(next, old, mapping);
    carry_stirs(next, old, mapping);
    MAPPING_MOVE_ROWS(mapping, &next->holds, &old->holds);
    mapping_copy_sparse(mapping, &next->players, &old->players);

    MAPPING_MOVE_ROWS(mapping, &next->births, &old->births);
    next->birth_count = old->birth_count;
    ARRAY_EACH (const ObjectId, id, &mapping->newcomers) {
        next->births.items[*id] = next->birth_count++;
    }
    if (next->seed == old->seed) {
        *world_random(next, NONE) = *world_random(old, NONE);
        MAPPING_MOVE_ROWS(mapping, &next->randoms, &old->randoms);
    }
}
