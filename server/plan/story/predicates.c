// The predicates of a posed problem, each with what is true of it at the start.
#include "plan/story/poser.h"

uint32_t poser_entity(const Poser *poser, ObjectId object)
{
    for (uint32_t entity = 0; entity < poser->object_count; entity++) {
        if (poser->problem->entities.items[entity] == object) {
            return entity;
        }
    }
    return NONE;
}

bool poser_move(const Poser *poser, const PosedOption *option, const Picks *picks, Move *move)
{
    *move = (Move){0};
    uint32_t next = 0;
    for (uint32_t i = 0; i < option->role_count; i++, next++) {
        while (next < picks->count && picks->items[next].slot != option->slots[i]) {
            next++;
        }
        move->arguments[i] =
            next < picks->count ? poser_entity(poser, picks->items[next].object) : NONE;
        if (move->arguments[i] == NONE) {
            return false;
        }
    }
    return true;
}

uint32_t poser_add_predicate(Poser *poser, uint32_t arity)
{
    return problem_add_predicate(poser->problem, arity, NONE);
}

void poser_add_fact(Poser *poser, uint32_t predicate, const ClaimTerm *terms)
{
    ARRAY_PUSH(&poser->problem->facts, problem_make_claim(poser->problem, predicate, terms, false));
}

uint32_t poser_key(Poser *poser, KeyId key)
{
    if (poser->of_key[key] != NONE) {
        return poser->of_key[key];
    }
    bool is_counted = repertoire_counts(&poser->repertoire, key);
    uint32_t predicate = poser->of_key[key] = poser_add_predicate(poser, is_counted ? 2 : 1);
    for (ClaimTerm entity = 0; entity < poser->object_count; entity++) {
        double value =
            poser_start_value(poser, fact_of_key(poser->problem->entities.items[entity], key));
        if (is_counted) {
            poser_add_fact(poser, predicate,
                           (ClaimTerm[]){entity, scale_entity(&poser->scales[key], value)});
        } else if (value != 0) {
            poser_add_fact(poser, predicate, &entity);
        }
    }
    return predicate;
}

static void add_tie(Poser *poser, Fact fact)
{
    ClaimTerm ends[] = {poser_entity(poser, fact.subject), poser_entity(poser, fact.other)};
    if (ends[0] != NONE && ends[1] != NONE && poser_start_value(poser, fact) != 0) {
        poser_add_fact(poser, poser->of_relation[fact.id], ends);
    }
}

uint32_t poser_relation(Poser *poser, RelationId relation)
{
    if (poser->of_relation[relation] != NONE) {
        return poser->of_relation[relation];
    }
    poser->of_relation[relation] = poser_add_predicate(poser, 2);
    const Facts *facts = &poser->storyline->scene->world.facts;
    const Tie *ties = facts->ties.all.items;
    for (uint32_t entity = 0; entity < poser->object_count; entity++) {
        ObjectId object = poser->problem->entities.items[entity];
        CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
            if (ties[tie].fact.id == relation && ties[tie].is_settled) {
                add_tie(poser, ties[tie].fact);
            }
        }
    }
    ARRAY_EACH (const Supposed, change, &poser->start.changes) {
        Fact fact = change->fact;
        if (fact.other != NONE && fact.id == relation && facts_get_settled(facts, fact) == 0) {
            add_tie(poser, fact);
        }
    }
    return poser->of_relation[relation];
}

uint32_t poser_type(Poser *poser, TypeId type)
{
    if (poser->of_type[type] != NONE) {
        return poser->of_type[type];
    }
    poser->of_type[type] = poser_add_predicate(poser, 1);
    for (ClaimTerm entity = 0; entity < poser->object_count; entity++) {
        ObjectId object = poser->problem->entities.items[entity];
        if (model_object_is(poser->model, object, type) &&
            storyline_can_use(poser->storyline, object, false)) {
            poser_add_fact(poser, poser->of_type[type], &entity);
            poser->problem->predicates.items[poser->of_type[type]].is_type = true;
        }
    }
    return poser->of_type[type];
}

uint32_t poser_is_free(Poser *poser)
{
    if (poser->is_free != NONE) {
        return poser->is_free;
    }
    poser->is_free = poser_add_predicate(poser, 1);
    for (ClaimTerm entity = 0; entity < poser->object_count; entity++) {
        if (storyline_can_use(poser->storyline, poser->problem->entities.items[entity], true)) {
            poser_add_fact(poser, poser->is_free, &entity);
        }
    }
    return poser->is_free;
}
