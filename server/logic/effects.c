#include "logic/effects.h"

#include "logic/shows.h"

#include <float.h>

// Passes on a change of a fact's value from `before`, if there was one.
static void announce(Scene *scene, Fact fact, double before)
{
    World *world = &scene->world;
    double value = facts_get(&world->facts, fact);
    if (value == before) {
        return;
    }
    bool is_key = fact.other == NONE;
    world_note_key(world, fact.subject, is_key ? fact.id : NONE);
    TraceRecord *record = world_trace(world, TRACE_STATE);
    if (record) {
        record->object = fact.subject;
        record->other = fact.other;
        record->key =
            names_get(is_key ? &scene->model->key_names : &scene->model->relation_names, fact.id);
        record->value = value;
        record->is_flag = !is_key || model_field(world->model, fact.subject, fact.id)->is_flag;
    }
    if (is_key) {
        shows_update(scene, fact.subject);
    }
}

static void list_relation_changes(const Reading *reading, const Effect *effect, ObjectId subject,
                                  FactChanges *changes)
{
    Objects others = reading_objects(reading, reading_base(reading, &effect->other));
    for (uint32_t i = 0; i < others.count; i++) {
        if (others.items[i].kind == VALUE_OBJECT) {
            Fact fact = {subject, effect->id, others.items[i].id};
            ARRAY_PUSH(changes,
                       (FactChange){.fact = fact, .amount = effect->kind == EFFECT_RELATE});
        }
    }
}

FactChange effect_change(const Effect *effect, double amount)
{
    return (FactChange){.amount = effect->kind == EFFECT_SUBTRACT ? -amount : amount,
                        .is_relative = effect->kind != EFFECT_ASSIGN};
}

void effects_list(const Reading *reading, const Effect *effect, FactChanges *changes)
{
    Objects subjects = reading_objects(reading, reading_base(reading, &effect->subject));
    for (uint32_t i = 0; i < subjects.count; i++) {
        if (subjects.items[i].kind != VALUE_OBJECT) {
            continue;
        }
        ObjectId subject = subjects.items[i].id;
        if (effect_is_relation(effect)) {
            list_relation_changes(reading, effect, subject, changes);
            continue;
        }
        FactChange change = effect_change(effect, reading_number(reading, &effect->other, 0));
        change.fact = fact_of_key(subject, effect->id);
        ARRAY_PUSH(changes, change);
    }
}

void effects_set(Scene *scene, Fact fact, double value)
{
    double before = facts_get(&scene->world.facts, fact);
    facts_settle(&scene->world.facts, fact, value);
    announce(scene, fact, before);
}

double change_result(FactChange change, double before)
{
    // A trait that keeps doubling must stay a number.
    return fmax(-DBL_MAX, fmin(change.amount + (change.is_relative ? before : 0), DBL_MAX));
}

void effects_settle(Scene *scene, ScopeId scope, const Effect *effects, uint32_t count)
{
    Facts *facts = &scene->world.facts;
    Reading reading = reading_of_scope(scene, scope);
    FactChanges changes = {0};
    for (uint32_t i = 0; i < count; i++) {
        effects_list(&reading, &effects[i], &changes);
    }
    ARRAY_EACH (const FactChange, change, &changes) {
        effects_set(scene, change->fact,
                    change_result(*change, facts_get_settled(facts, change->fact)));
    }
    ARRAY_FREE(&changes);
}

static void undo_relations(Scene *scene, ObjectId object)
{
    Facts *facts = &scene->world.facts;
    const Tie *ties = facts->ties.all.items;
    ARRAY(Fact) tied = {0};
    CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
        ARRAY_PUSH(&tied, ties[tie].fact);
    }
    CHAIN_EACH (tie, facts->objects.items[object].first_inward, ties, inward) {
        ARRAY_PUSH(&tied, ties[tie].fact);
    }
    ARRAY_EACH (const Fact, fact, &tied) {
        effects_set(scene, *fact, 0);
    }
    ARRAY_FREE(&tied);
}

void effects_renew(Scene *scene, ObjectId object)
{
    Facts *facts = &scene->world.facts;
    const Type *type = model_type_of(scene->model, object);
    for (uint32_t i = 0; i < type->field_count; i++) {
        Fact fact = fact_of_key(object, type->fields[i].key);
        effects_set(scene, fact, facts_start_value(facts, fact, scene->world.seed));
    }
    undo_relations(scene, object);
}

void effects_lease(Scene *scene, RunId run, ScopeId scope, const Effect *effect)
{
    Facts *facts = &scene->world.facts;
    Reading reading = reading_of_scope(scene, scope);
    FactChanges changes = {0};
    effects_list(&reading, effect, &changes);
    ARRAY_EACH (const FactChange, change, &changes) {
        double before = facts_get(facts, change->fact);
        facts_lease(facts, run, change->fact, change->amount);
        announce(scene, change->fact, before);
    }
    ARRAY_FREE(&changes);
}

void effects_end_leases(Scene *scene, RunId run, ObjectId subject)
{
    Facts *facts = &scene->world.facts;
    for (uint32_t lease; (lease = facts_find_lease(facts, run, subject)) != NONE;) {
        Fact fact = facts->leases.all.items[lease].fact;
        double before = facts_get(facts, fact);
        facts_end_lease(facts, lease);
        announce(scene, fact, before);
    }
}
