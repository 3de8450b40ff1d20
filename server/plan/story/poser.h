// What the files that build a Formulation share.
#pragma once

#include "plan/story/forecast.h"
#include "plan/story/formulation.h"
#include "plan/story/repertoire.h"

typedef ARRAY(double) Amounts;

// The values that the search knows a number to take. They are entities, from `first_entity` on.
typedef struct {
    Amounts values;
    uint32_t first_entity;
} Scale;

// A comparison of a counted key with a constant. Both predicates end in `yes` or `no`.
typedef struct {
    const Literal *literal;
    uint32_t of_value;
    uint32_t of_holder;
} Threshold;

typedef struct {
    Formulation *formulation;
    Problem *problem;
    Storyline *storyline;
    const Model *model;
    Breadth breadth;
    Repertoire repertoire;
    Supposition start;
    uint32_t object_count;           // they are the first entities
    Scale *scales;                   // by key
    uint32_t step_count;             // the first options are steps
    const uint64_t **options_before; // for each of those, as a bitset
    double cost_scale;               // costs are whole numbers to the solver
    ARRAY(Threshold) thresholds;
    ClaimTerm yes;
    ClaimTerm no;

    // Predicates, made when they are first needed; NONE until then.
    uint32_t *of_key;
    uint32_t *of_relation;
    uint32_t *of_type;
    uint32_t is_free;
    uint32_t first_done;     // one for each step among the options, and one for the goal
    uint32_t first_variable; // two for each: whether it is cast, and as whom
} Poser;

// What a parameter ranges over.
typedef struct {
    TypeId type; // or NONE, for an amount
    KeyId key;
} Domain;

// A number that a schema reads, as it is before the move and after it.
typedef struct {
    ClaimTerm holder;
    KeyId key;
    ClaimTerm before;
    ClaimTerm after;
    uint32_t sense; // of the clause that first read it
} Fluent;

typedef struct {
    Claim claim;
    uint32_t sense;
} SensedClaim;

typedef ARRAY(SensedClaim) SensedClaims;

// One schema in the making.
typedef struct {
    Poser *poser;
    Trust trust;
    uint32_t extra_members; // of each open group that the event changes
    bool is_too_large;
    uint32_t parameter_count;
    Domain parameters[LIMIT_SCHEMA_PARAMETERS];
    ARRAY(ClaimTerm) members;      // of all roles, by slot
    IdSpan roles[LIMIT_SLOTS];     // in `members`
    ClaimTerm chosen[LIMIT_SLOTS]; // the member of each role that is being written about
    ARRAY(Fluent) fluents;
    SensedClaims pre;
    SensedClaims effects;
    Cast cast; // last, since it is large and need not be zeroed
} Drafter;

static inline double poser_start_value(const Poser *poser, Fact fact)
{
    return supposition_get(&poser->start, &poser->storyline->scene->world.facts, fact);
}

// Entities and predicates, with the facts of the start.
uint32_t poser_entity(const Poser *poser, ObjectId object);
// Fills in a move's arguments. False if a pick is missing, or is not on the shortlist.
bool poser_move(const Poser *poser, const PosedOption *option, const Picks *picks, Move *move);
uint32_t poser_add_predicate(Poser *poser, uint32_t arity);
void poser_add_fact(Poser *poser, uint32_t predicate, const ClaimTerm *terms);

// Of one term for a flag, and of two for a number.
uint32_t poser_key(Poser *poser, KeyId key);
uint32_t poser_relation(Poser *poser, RelationId relation);
uint32_t poser_type(Poser *poser, TypeId type);
uint32_t poser_is_free(Poser *poser);

// Gives each counted key its scale. Call when the objects have been entered.
void scales_build(Poser *poser);
// The entity of a value, or NONE.
uint32_t scale_entity(const Scale *scale, double value);

// The entity for all values that a scale lacks, which only a lenient problem has.
static inline uint32_t scale_beyond(const Scale *scale)
{
    return scale->first_entity + scale->values.count;
}

// Call when the scales have been built.
void thresholds_gather(Poser *poser);
const Threshold *thresholds_find(const Poser *poser, const Literal *literal);
// Makes a schema set the thresholds of a number that it changes.
void thresholds_keep_up(Drafter *drafter, const Fluent *fluent);

ClaimTerm drafter_add_parameter(Drafter *drafter, Domain domain);
void drafter_add(Drafter *drafter, SensedClaims *claims, uint32_t predicate, const ClaimTerm *terms,
                 bool is_negated, uint32_t sense);
// The term for an object: the member of its role that is being written about, or a constant.
ClaimTerm drafter_term(const Drafter *drafter, const Operand *operand);
// Adds the parameter for a number's value, if it has none yet.
Fluent *drafter_fluent(Drafter *drafter, const Operand *holder, KeyId key, uint32_t sense);

// A table of the terms for which a literal holds, as a claim.
Claim tables_test(Drafter *drafter, const Literal *literal, uint32_t sense);
// Requires the table of an effect on a number, and notes the result in its fluent.
void tables_count(Drafter *drafter, const Effect *effect);

void clauses_require(Drafter *drafter, const Condition *condition);
void clauses_bring_about(Drafter *drafter, const Event *event);
// Call last: ties the parameters for amounts to what their holders have.
void clauses_keep_fluents(Drafter *drafter);

void schemas_add_option(Poser *poser, uint32_t number);
void schemas_add_goal(Poser *poser);
