#include "plan/strips/problem.h"

void problem_reset(Problem *problem)
{
    problem->entities.count = 0;
    problem->predicates.count = 0;
    problem->schemas.count = 0;
    problem->claims.count = 0;
    problem->terms.count = 0;
    problem->facts.count = 0;
    problem->goal = (Claims){0};
    problem->former.count = 0;
    problem_add_predicate(problem, 2, NONE); // PREDICATE_EQUAL
}

void problem_free(Problem *problem)
{
    ARRAY_FREE(&problem->entities);
    ARRAY_FREE(&problem->predicates);
    ARRAY_FREE(&problem->schemas);
    ARRAY_FREE(&problem->claims);
    ARRAY_FREE(&problem->terms);
    ARRAY_FREE(&problem->facts);
    ARRAY_FREE(&problem->former);
}

void problem_enter(Problem *problem, Ledger *ledger)
{
    LEDGER_ARRAY(ledger, &problem->entities);
    LEDGER_ARRAY(ledger, &problem->predicates);
    LEDGER_ARRAY(ledger, &problem->schemas);
    LEDGER_ARRAY(ledger, &problem->claims);
    LEDGER_ARRAY(ledger, &problem->terms);
    LEDGER_ARRAY(ledger, &problem->facts);
    LEDGER_VALUE(ledger, &problem->goal);
    LEDGER_ARRAY(ledger, &problem->former);
}

uint32_t problem_add_predicate(Problem *problem, uint32_t arity, uint32_t tag)
{
    assert(arity <= LIMIT_PREDICATE_ARITY);
    ARRAY_PUSH(&problem->predicates, (Predicate){.arity = arity, .tag = tag});
    return problem->predicates.count - 1;
}

Claim problem_make_claim(Problem *problem, uint32_t predicate, const ClaimTerm *terms,
                         bool is_negated)
{
    Claim claim = {
        .predicate = predicate,
        .first_term = problem->terms.count,
        .is_negated = is_negated,
    };
    for (uint32_t i = 0; i < problem->predicates.items[predicate].arity; i++) {
        ARRAY_PUSH(&problem->terms, terms[i]);
    }
    return claim;
}

uint32_t problem_parameters_in(const Problem *problem, Claims claims)
{
    uint32_t parameters = 0;
    for (uint32_t i = claims.first; i < claims.first + claims.count; i++) {
        Claim claim = problem->claims.items[i];
        for (uint32_t at = 0; at < problem->predicates.items[claim.predicate].arity; at++) {
            ClaimTerm term = problem->terms.items[claim.first_term + at];
            parameters |= term & TERM_PARAMETER ? 1U << (term & ~TERM_PARAMETER) : 0;
        }
    }
    return parameters;
}
