// A planning problem before grounding, from a world or from PDDL. It holds no names and no
// pointers, so it can be entered in a ledger. Each `tag` is its maker's own, and is never read
// here.
//
// There are no types: a type is a predicate that no schema changes.
#pragma once

#include "base/ledger.h"

enum {
    LIMIT_SCHEMA_PARAMETERS = 24,
    LIMIT_PREDICATE_ARITY = 24,
    // Every problem has it. It takes two terms, and is in no fact and no effect.
    PREDICATE_EQUAL = 0,
};

// The number of an entity, or of a parameter with TERM_PARAMETER added.
typedef uint32_t ClaimTerm;
#define TERM_PARAMETER UINT32_C(0x80000000)

STATE_BEGIN
typedef struct {
    uint32_t arity;
    uint32_t is_type; // that something has; a move that lacks it is not blamed for an impasse
    uint32_t tag;
} Predicate;

// A predicate over terms, or its negation.
typedef struct {
    uint32_t predicate;
    uint32_t first_term; // in `terms`
    uint16_t is_negated;
    uint16_t has_alternative; // in a condition: the next claim is joined to this one by `or`
} Claim;

// A run of items in `claims`.
typedef struct {
    uint32_t first;
    uint32_t count;
} Claims;

// If its effects both deny and assert a fact, the fact ends up true.
typedef struct {
    uint32_t parameter_count;
    Claims pre;
    Claims effects;
    uint32_t cost; // may be 0
    // If not NONE, a predicate whose last term is no entity but an amount. Its one fact that
    // matches the terms from `first_cost_term` on adds that to `cost`; with none, there is no move.
    uint32_t cost_predicate;
    uint32_t first_cost_term;
    uint32_t tag;
} Schema;

// A schema with an entity for each parameter.
typedef struct {
    uint32_t schema;
    uint32_t arguments[LIMIT_SCHEMA_PARAMETERS];
} Move;
STATE_END

typedef ARRAY(Move) Moves;

typedef struct {
    IdArray entities; // their tags. Of entities that would do equally well, the first is taken
    ARRAY(Predicate) predicates;
    ARRAY(Schema) schemas;
    ARRAY(Claim) claims;
    ARRAY(ClaimTerm) terms;
    ARRAY(Claim) facts; // what is true at the start; all else is false
    Claims goal;
    Moves former; // what is left of a plan that broke, in order, for DPOP to mend
} Problem;

// A zeroed problem must be reset before use. Resetting keeps its memory.
void problem_reset(Problem *problem);
void problem_free(Problem *problem);
// Instead of problem_free. The problem is zeroed, and stays at its address.
void problem_enter(Problem *problem, Ledger *ledger);

uint32_t problem_add_predicate(Problem *problem, uint32_t arity, uint32_t tag);
// Copies the terms. The claim is not yet in any list.
Claim problem_make_claim(Problem *problem, uint32_t predicate, const ClaimTerm *terms,
                         bool is_negated);

// The entity that a claim's term stands for. `move` may be NULL if it has no parameters.
static inline uint32_t problem_entity(const Problem *problem, Claim claim, uint32_t position,
                                      const Move *move)
{
    ClaimTerm term = problem->terms.items[claim.first_term + position];
    assert(move || !(term & TERM_PARAMETER));
    return term & TERM_PARAMETER ? move->arguments[term & ~TERM_PARAMETER] : term;
}

// One past the last claim of the clause that starts at `first`.
static inline uint32_t problem_clause_end(const Problem *problem, uint32_t first)
{
    while (problem->claims.items[first].has_alternative) {
        first++;
    }
    return first + 1;
}

static inline Claims problem_clause(const Problem *problem, uint32_t first)
{
    return (Claims){first, problem_clause_end(problem, first) - first};
}

// A bit for each parameter that the claims mention.
uint32_t problem_parameters_in(const Problem *problem, Claims claims);

// A claim's predicate and then its entities, as a key for a table.
typedef uint32_t AtomKey[1 + LIMIT_PREDICATE_ARITY];

// Returns the spelling's length.
static inline uint32_t problem_atom_key(const Problem *problem, Claim claim, const Move *move,
                                        AtomKey atom_key)
{
    uint32_t arity = problem->predicates.items[claim.predicate].arity;
    atom_key[0] = claim.predicate;
    for (uint32_t i = 0; i < arity; i++) {
        atom_key[1 + i] = problem_entity(problem, claim, i, move);
    }
    return 1 + arity;
}
