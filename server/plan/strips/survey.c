#include "plan/strips/survey.h"

#include "base/memory.h"
#include "base/random.h"
#include "plan/strips/tuples.h"

static void want(Survey *survey, Claims claims)
{
    for (uint32_t i = claims.first; i < claims.first + claims.count; i++) {
        Claim claim = survey->problem->claims.items[i];
        survey->usages[claim.predicate].is_wanted[claim.is_negated] = true;
    }
}

static bool gives_wanted(const Survey *survey, Claims effects)
{
    for (uint32_t i = effects.first; i < effects.first + effects.count; i++) {
        Claim effect = survey->problem->claims.items[i];
        if (survey->usages[effect.predicate].is_wanted[effect.is_negated]) {
            return true;
        }
    }
    return false;
}

static void take_schema(Survey *survey, uint32_t number)
{
    const Schema *schema = &survey->problem->schemas.items[number];
    ARRAY_PUSH(&survey->schemas, number);
    survey->most_parameters = max_u32(survey->most_parameters, schema->parameter_count);
    for (uint32_t i = schema->pre.first; i < schema->pre.first + schema->pre.count;) {
        Claims clause = problem_clause(survey->problem, i);
        uint32_t count =
            (uint32_t)__builtin_popcount(problem_parameters_in(survey->problem, clause));
        survey->most_in_clause = max_u32(survey->most_in_clause, count);
        i += clause.count;
    }
    for (uint32_t i = 0; i < schema->effects.count; i++) {
        Claim effect = survey->problem->claims.items[schema->effects.first + i];
        survey->usages[effect.predicate].is_given[effect.is_negated] = true;
        survey->usages[effect.predicate].is_fluent = true;
    }
    if (schema->cost_predicate != NONE) {
        survey->usages[schema->cost_predicate].is_price = true;
    }
}

static void find_useful_schemas(Survey *survey, Meter *meter)
{
    const Problem *problem = survey->problem;
    bool *is_useful = MEMORY_NEW(bool, problem->schemas.count);
    want(survey, problem->goal);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < problem->schemas.count; i++) {
            if (!is_useful[i] && gives_wanted(survey, problem->schemas.items[i].effects)) {
                want(survey, problem->schemas.items[i].pre);
                is_useful[i] = has_grown = true;
            }
        }
        meter->work += problem->schemas.count;
    }
    for (uint32_t i = 0; i < problem->schemas.count; i++) {
        if (is_useful[i]) {
            take_schema(survey, i);
        }
    }
    free(is_useful);
}

// All that is said of an entity, as a sum of hashes in which the entity itself is left blank.
typedef struct {
    uint64_t hash;
    bool is_named;
} Portrait;

static void portray(const Survey *survey, Claim fact, Portrait *portraits)
{
    AtomKey atom_key = {0};
    uint32_t length = problem_atom_key(survey->problem, fact, NULL, atom_key);
    uint32_t entity_count = survey_entity_count(survey, fact);
    for (uint32_t subject = 1; subject <= entity_count; subject++) {
        uint64_t hash = random_mix(0, fact.predicate);
        for (uint32_t i = 1; i < length; i++) {
            bool is_subject = i <= entity_count && atom_key[i] == atom_key[subject];
            hash = random_mix(hash, is_subject ? NONE : atom_key[i]);
        }
        portraits[atom_key[subject]].hash += hash;
    }
}

static void name_terms(const Problem *problem, uint32_t first, uint32_t count, Portrait *portraits)
{
    for (uint32_t i = first; i < first + count; i++) {
        if (!(problem->terms.items[i] & TERM_PARAMETER)) {
            portraits[problem->terms.items[i]].is_named = true;
        }
    }
}

static void name_claims(const Problem *problem, Claims claims, Portrait *portraits)
{
    for (uint32_t i = claims.first; i < claims.first + claims.count; i++) {
        Claim claim = problem->claims.items[i];
        uint32_t arity = problem->predicates.items[claim.predicate].arity;
        name_terms(problem, claim.first_term, arity, portraits);
    }
}

static void find_named(const Survey *survey, bool keeps_former, Portrait *portraits)
{
    const Problem *problem = survey->problem;
    name_claims(problem, problem->goal, portraits);
    ARRAY_EACH (const uint32_t, number, &survey->schemas) {
        const Schema *schema = &problem->schemas.items[*number];
        name_claims(problem, schema->pre, portraits);
        name_claims(problem, schema->effects, portraits);
        if (schema->cost_predicate != NONE) {
            uint32_t arity = problem->predicates.items[schema->cost_predicate].arity;
            name_terms(problem, schema->first_cost_term, arity - 1, portraits);
        }
    }
    for (uint32_t i = 0; keeps_former && i < problem->former.count; i++) {
        const Move *move = &problem->former.items[i];
        for (uint32_t at = 0; at < problem->schemas.items[move->schema].parameter_count; at++) {
            portraits[move->arguments[at]].is_named = true;
        }
    }
}

static void group(Survey *survey, const Portrait *portraits)
{
    Tuples kinds = {0};
    IdArray lasts = {0}; // by kind
    for (uint32_t entity = 0; entity < survey->problem->entities.count; entity++) {
        Portrait portrait = portraits[entity];
        uint32_t key[] = {(uint32_t)portrait.hash, (uint32_t)(portrait.hash >> 32),
                          portrait.is_named ? entity : NONE};
        uint32_t kind = tuples_add(&kinds, key, COUNT_OF(key));
        array_pad_ids(&lasts, kind + 1);
        Likeness likeness = {.first = entity, .next = NONE};
        if (lasts.items[kind] != NONE) {
            Likeness *last = &survey->likenesses[lasts.items[kind]];
            last->next = entity;
            likeness.first = last->first;
            likeness.rank = last->rank + 1;
        }
        lasts.items[kind] = entity;
        survey->likenesses[entity] = likeness;
        survey->most_alike = max_u32(survey->most_alike, likeness.rank + 1);
    }
    ARRAY_FREE(&lasts);
    tuples_free(&kinds);
}

Survey survey_make(const Problem *problem, bool keeps_former, Meter *meter)
{
    Survey survey = {
        .problem = problem,
        .usages = MEMORY_NEW(Usage, problem->predicates.count),
        .likenesses = MEMORY_NEW(Likeness, problem->entities.count),
    };
    find_useful_schemas(&survey, meter);
    Portrait *portraits = MEMORY_NEW(Portrait, problem->entities.count);
    ARRAY_EACH (const Claim, fact, &problem->facts) {
        if (survey_matters(&survey, *fact)) {
            portray(&survey, *fact, portraits);
        }
    }
    find_named(&survey, keeps_former, portraits);
    group(&survey, portraits);
    free(portraits);
    meter->work += ((uint64_t)problem->facts.count + problem->entities.count) * WORK_PER_LOOKUP;
    return survey;
}

void survey_free(Survey *survey)
{
    free(survey->usages);
    free(survey->likenesses);
    ARRAY_FREE(&survey->schemas);
}

void survey_recast(const Survey *survey, Moves *moves)
{
    const Problem *problem = survey->problem;
    IdArray stand_ins = {0}; // by entity
    IdArray lasts = {0};     // by the first of each kind: the last to be given a part
    array_pad_ids(&stand_ins, problem->entities.count);
    array_pad_ids(&lasts, problem->entities.count);
    ARRAY_EACH (Move, move, moves) {
        for (uint32_t i = 0; i < problem->schemas.items[move->schema].parameter_count; i++) {
            uint32_t entity = move->arguments[i];
            if (stand_ins.items[entity] == NONE) {
                uint32_t first = survey->likenesses[entity].first;
                uint32_t *last = &lasts.items[first];
                *last = *last == NONE ? first : survey->likenesses[*last].next;
                stand_ins.items[entity] = *last;
            }
            move->arguments[i] = stand_ins.items[entity];
        }
    }
    ARRAY_FREE(&stand_ins);
    ARRAY_FREE(&lasts);
}
