#include "format/pddl/pddl.h"

#include <inttypes.h>

static void write_term(const Pddl *pddl, ClaimTerm term, const Move *move, Text *text)
{
    uint32_t parameter = term & ~TERM_PARAMETER;
    uint32_t entity = term & TERM_PARAMETER ? move->arguments[parameter] : term;
    text_printf(text, " %s",
                entity == NONE
                    ? pddl->words.items[pddl->problem.schemas.items[move->schema].tag + parameter]
                    : names_get(&pddl->objects, entity));
}

void pddl_write_move(const Pddl *pddl, const Move *move, Text *text)
{
    text_printf(text, "(%s", names_get(&pddl->actions, move->schema));
    for (uint32_t i = 0; i < pddl->problem.schemas.items[move->schema].parameter_count; i++) {
        write_term(pddl, TERM_PARAMETER + i, move, text);
    }
    text_printf(text, ")");
}

static void write_claim(const Pddl *pddl, Claim claim, const Move *move, Text *text)
{
    Predicate predicate = pddl->problem.predicates.items[claim.predicate];
    text_printf(text, "%s(%s", claim.is_negated ? "(not " : "",
                claim.predicate == PREDICATE_EQUAL ? "=" : pddl->words.items[predicate.tag]);
    for (uint32_t i = 0; i < predicate.arity; i++) {
        write_term(pddl, pddl->problem.terms.items[claim.first_term + i], move, text);
    }
    text_printf(text, claim.is_negated ? "))" : ")");
}

void pddl_write_clause(const Pddl *pddl, uint32_t claim, const Move *move, Text *text)
{
    for (uint32_t i = claim; i < problem_clause_end(&pddl->problem, claim); i++) {
        text_printf(text, "%s", i > claim ? " or " : "");
        write_claim(pddl, pddl->problem.claims.items[i], move, text);
    }
}

void pddl_write_cost(const Pddl *pddl, uint64_t cost, Text *text)
{
    uint64_t unit = 1;
    for (uint32_t i = 0; i < pddl->cost_decimals; i++) {
        unit *= 10;
    }
    text_printf(text, "%" PRIu64, cost / unit);
    if (cost % unit) {
        text_printf(text, ".%0*" PRIu64, (int)pddl->cost_decimals, cost % unit);
    }
}
