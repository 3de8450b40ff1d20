// An event's preconditions and postconditions, as the claims of a schema.
#include "plan/story/poser.h"

// Writes about one member of each role that a clause or an effect mentions.
typedef void Statement(Drafter *drafter, const void *subject, uint32_t sense);

static void state_for_each_member(Drafter *drafter, uint64_t slots, Statement *statement,
                                  const void *subject, uint32_t sense)
{
    if (!slots) {
        statement(drafter, subject, sense);
        return;
    }
    uint32_t slot = (uint32_t)__builtin_ctzll(slots);
    bool is_role = drafter->cast.tree->slots[slot].kind == SLOT_OBJECT;
    IdSpan members = is_role ? drafter->roles[slot] : (IdSpan){0, 1};
    for (uint32_t i = members.first; i < members.end; i++) {
        drafter->chosen[slot] = is_role ? drafter->members.items[i] : NONE;
        state_for_each_member(drafter, slots & (slots - 1), statement, subject, sense);
    }
}

static Claim claim_of_literal(Drafter *drafter, const Literal *literal, uint32_t sense)
{
    Poser *poser = drafter->poser;
    const Operand *operands = literal->operands;
    if (literal->kind == ATOM_RELATION) {
        ClaimTerm ends[] = {drafter_term(drafter, &operands[0]),
                            drafter_term(drafter, &operands[1])};
        return problem_make_claim(poser->problem, poser_relation(poser, literal->id), ends,
                                  literal->negated);
    }
    if (literal->kind == ATOM_FLAG && operands[0].member_kind == MEMBER_KEY &&
        !repertoire_counts(&poser->repertoire, operands[0].member)) {
        ClaimTerm holder = drafter_term(drafter, &operands[0]);
        return problem_make_claim(poser->problem, poser_key(poser, operands[0].member), &holder,
                                  literal->negated);
    }
    const Threshold *threshold = thresholds_find(poser, literal);
    if (threshold) {
        ClaimTerm terms[] = {drafter_term(drafter, &operands[0]), poser->yes};
        return problem_make_claim(poser->problem, threshold->of_holder, terms, false);
    }
    return tables_test(drafter, literal, sense);
}

static void require_clause(Drafter *drafter, const void *subject, uint32_t sense)
{
    const Clause *clause = subject;
    if (trust_covers(drafter->trust, clause)) {
        return;
    }
    for (uint32_t i = 0; i < clause->literal_count; i++) {
        Claim claim = claim_of_literal(drafter, &clause->literals[i], sense);
        claim.has_alternative = i + 1 < clause->literal_count;
        ARRAY_PUSH(&drafter->pre, (SensedClaim){claim, sense});
    }
}

void clauses_require(Drafter *drafter, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        const Clause *clause = &condition->clauses[i];
        state_for_each_member(drafter, clause->slots_read, require_clause, clause, i);
    }
}

// In a world the last effect on a fact wins, and in a schema the one that asserts it.
static void add_effect(Drafter *drafter, uint32_t predicate, const ClaimTerm *terms,
                       bool is_negated)
{
    const Problem *problem = drafter->poser->problem;
    size_t size = problem->predicates.items[predicate].arity * sizeof *terms;
    ARRAY_EACH (SensedClaim, earlier, &drafter->effects) {
        if (earlier->claim.predicate == predicate &&
            memcmp(&problem->terms.items[earlier->claim.first_term], terms, size) == 0) {
            earlier->claim.is_negated = is_negated;
            return;
        }
    }
    drafter_add(drafter, &drafter->effects, predicate, terms, is_negated, SENSE_OTHER);
}

static void bring_about(Drafter *drafter, const void *subject, uint32_t sense)
{
    (void)sense;
    const Effect *effect = subject;
    Poser *poser = drafter->poser;
    ClaimTerm terms[2] = {drafter_term(drafter, &effect->subject)};
    if (effect_is_relation(effect)) {
        terms[1] = drafter_term(drafter, &effect->other);
        add_effect(drafter, poser_relation(poser, effect->id), terms,
                   effect->kind == EFFECT_UNRELATE);
    } else if (repertoire_counts(&poser->repertoire, effect->id)) {
        tables_count(drafter, effect);
    } else {
        add_effect(drafter, poser_key(poser, effect->id), terms, effect->other.value.number == 0);
    }
}

void clauses_bring_about(Drafter *drafter, const Event *event)
{
    for (const Effect *effect = event->post; effect < event->post + event->post_count; effect++) {
        if (*repertoire_use(&drafter->poser->repertoire, effect) & USE_READ) {
            uint64_t slots = operand_slots(&effect->subject) | operand_slots(&effect->other);
            state_for_each_member(drafter, slots, bring_about, effect, SENSE_OTHER);
        }
    }
}

void clauses_keep_fluents(Drafter *drafter)
{
    ARRAY_EACH (const Fluent, fluent, &drafter->fluents) {
        uint32_t predicate = poser_key(drafter->poser, fluent->key);
        ClaimTerm before[] = {fluent->holder, fluent->before};
        drafter_add(drafter, &drafter->pre, predicate, before, false, fluent->sense);
        if (fluent->after != fluent->before) {
            add_effect(drafter, predicate, before, true);
            add_effect(drafter, predicate, (ClaimTerm[]){fluent->holder, fluent->after}, false);
            thresholds_keep_up(drafter, fluent);
        }
    }
}
