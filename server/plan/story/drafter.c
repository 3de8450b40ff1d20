// What every part of a schema in the making is added with.
#include "plan/story/poser.h"

ClaimTerm drafter_add_parameter(Drafter *drafter, Domain domain)
{
    if (drafter->parameter_count == LIMIT_SCHEMA_PARAMETERS) {
        // The schema will be thrown away, so any parameter will do.
        drafter->is_too_large = true;
        return TERM_PARAMETER;
    }
    drafter->parameters[drafter->parameter_count] = domain;
    return TERM_PARAMETER | drafter->parameter_count++;
}

void drafter_add(Drafter *drafter, SensedClaims *claims, uint32_t predicate, const ClaimTerm *terms,
                 bool is_negated, uint32_t sense)
{
    Claim claim = problem_make_claim(drafter->poser->problem, predicate, terms, is_negated);
    ARRAY_PUSH(claims, (SensedClaim){claim, sense});
}

ClaimTerm drafter_term(const Drafter *drafter, const Operand *operand)
{
    return operand->kind == OPERAND_SLOT ? drafter->chosen[operand->slot]
                                         : poser_entity(drafter->poser, operand->value.id);
}

Fluent *drafter_fluent(Drafter *drafter, const Operand *holder, KeyId key, uint32_t sense)
{
    ClaimTerm term = drafter_term(drafter, holder);
    ARRAY_EACH (Fluent, fluent, &drafter->fluents) {
        if (fluent->holder == term && fluent->key == key) {
            return fluent;
        }
    }
    ClaimTerm before = drafter_add_parameter(drafter, (Domain){NONE, key});
    ARRAY_PUSH(&drafter->fluents, (Fluent){term, key, before, before, sense});
    return &drafter->fluents.items[drafter->fluents.count - 1];
}
