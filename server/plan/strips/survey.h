// What can be told of a problem before grounding it: which schemas could serve the goal, and which
// entities are alike.
#pragma once

#include "plan/strips/meter.h"
#include "plan/strips/problem.h"

typedef struct {
    bool is_wanted[2]; // by the goal or a useful schema; the index is `is_negated`
    bool is_given[2];  // by a useful schema
    bool is_fluent;    // a useful schema changes it
    bool is_price;     // a useful schema's `cost_predicate`
} Usage;

// Entities are alike if swapping them changes no fact that matters, and neither the goal nor a
// useful schema names them.
typedef struct {
    uint32_t first; // of those alike
    uint32_t next;  // or NONE
    uint32_t rank;  // how many come before it
} Likeness;

typedef struct {
    const Problem *problem;
    Usage *usages;   // by predicate
    IdArray schemas; // the useful ones
    uint32_t most_parameters;
    uint32_t most_in_clause; // parameters, in one clause of a precondition
    Likeness *likenesses;    // by entity
    uint32_t most_alike;
} Survey;

// With `keeps_former`, no entity of the former plan is like any other.
Survey survey_make(const Problem *problem, bool keeps_former, Meter *meter);
void survey_free(Survey *survey);
// Gives the parts to the first of each kind of entity, in order of appearance.
void survey_recast(const Survey *survey, Moves *moves);

static inline bool survey_is_wanted(const Survey *survey, uint32_t predicate)
{
    return survey->usages[predicate].is_wanted[false] || survey->usages[predicate].is_wanted[true];
}

// How many of a fact's terms are entities.
static inline uint32_t survey_entity_count(const Survey *survey, Claim fact)
{
    return survey->problem->predicates.items[fact.predicate].arity -
           survey->usages[fact.predicate].is_price;
}

static inline bool survey_matters(const Survey *survey, Claim fact)
{
    return survey_is_wanted(survey, fact.predicate) || survey->usages[fact.predicate].is_price;
}
