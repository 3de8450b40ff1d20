// Atoms, conditions and effects.
#include "format/pddl/reader.h"

static bool read_term(PddlReader *reader, const Form *form, ClaimTerm *term)
{
    if (!form->word) {
        return forms_refuse(reader->faults, form,
                            "expected an object or a parameter, not a list; a ')' may be missing "
                            "before it, and functions (:fluents) are supported only as costs");
    }
    bool is_parameter = form->word[0] == '?';
    uint32_t number = is_parameter ? pddl_find_name(reader, form, &reader->parameters, "parameter")
                                   : pddl_find_name(reader, form, &reader->pddl->objects, "object");
    *term = is_parameter ? TERM_PARAMETER + number : number;
    return number != NONE;
}

// A domain may have a predicate of its own called `assign`, say.
static uint32_t find_symbol(PddlReader *reader, const Form *name, const PddlSymbols *symbols)
{
    bool is_function = symbols == &reader->functions;
    if (forms_is(name, "=") && !is_function) {
        return PREDICATE_EQUAL;
    }
    if (name->word && names_find(&symbols->names, name->word) == NONE &&
        pddl_refuse_feature(reader, name)) {
        return NONE;
    }
    uint32_t number =
        pddl_find_name(reader, name, &symbols->names, is_function ? "function" : "predicate");
    return number == NONE ? NONE : symbols->predicates.items[number];
}

bool pddl_read_atom(PddlReader *reader, const Form *form, const PddlSymbols *symbols,
                    AtomKey atom_key)
{
    if (!form->first) {
        return forms_refuse(reader->faults, form, "expected '(name argument ...)', not '%s'",
                            form->word ? form->word : "()");
    }
    atom_key[0] = find_symbol(reader, form->first, symbols);
    if (atom_key[0] == NONE) {
        return false;
    }
    uint32_t arity =
        reader->problem->predicates.items[atom_key[0]].arity - (symbols == &reader->functions);
    uint32_t count = 0;
    bool is_read = true;
    FORMS_EACH (argument, form->first->next) {
        ClaimTerm term = 0;
        is_read &= read_term(reader, argument, &term);
        if (++count <= arity) {
            atom_key[count] = term;
        }
    }
    return is_read &&
           (count == arity || forms_refuse(reader->faults, form, "'%s' takes %u argument%s, not %u",
                                           form->first->word, arity, arity == 1 ? "" : "s", count));
}

bool pddl_read_amount(PddlReader *reader, const Form *form, uint32_t *amount)
{
    if (!forms_is_number(form)) {
        return forms_refuse(reader->faults, form,
                            "a cost must be a number, 0 or more, such as 3 or 2.5");
    }
    uint64_t value = 0;
    uint32_t places_left = reader->pddl->cost_decimals;
    bool is_fraction = false;
    for (const char *digit = form->word; *digit && value <= LIMIT_PDDL_COST; digit++) {
        if (*digit == '.') {
            is_fraction = true;
        } else if (!is_fraction || places_left) {
            value = value * 10 + (uint64_t)(*digit - '0');
            places_left -= is_fraction;
        } else if (*digit != '0') {
            return forms_refuse(reader->faults, form, "a cost may have at most %d decimal places",
                                LIMIT_PDDL_DECIMALS);
        }
    }
    for (; places_left; places_left--) {
        value *= 10;
    }
    *amount = (uint32_t)value;
    return value <= LIMIT_PDDL_COST ||
           forms_refuse(reader->faults, form,
                        "the cost is too large: written with %u decimal places, as the finest "
                        "number is, its digits may come to at most %d",
                        reader->pddl->cost_decimals, LIMIT_PDDL_COST);
}

static void read_literal(PddlReader *reader, const Form *form, bool is_effect)
{
    bool is_negated = false;
    for (; forms_is(form->first, "not"); form = form->first->next) {
        if (forms_count(form->first) != 2) {
            forms_refuse(reader->faults, form, "'not' takes one atom, as in '(not (open ?door))'");
            return;
        }
        is_negated = !is_negated;
    }
    AtomKey atom_key = {0};
    if (forms_is(form->first, "and")) {
        forms_refuse(reader->faults, form,
                     "'not' around 'and' is not supported: Walkon has no disjunctive preconditions "
                     "(:disjunctive-preconditions)");
    } else if (is_effect && forms_is(form->first, "=")) {
        forms_refuse(reader->faults, form, "'=' cannot be an effect");
    } else if (pddl_read_atom(reader, form, &reader->predicates, atom_key)) {
        ARRAY_PUSH(&reader->problem->claims,
                   problem_make_claim(reader->problem, atom_key[0], atom_key + 1, is_negated));
    }
}

static bool is_nothing(const Form *form)
{
    return !form || (!form->word && !form->first);
}

void pddl_read_condition(PddlReader *reader, const Form *form)
{
    if (is_nothing(form)) {
        return;
    }
    if (!forms_is(form->first, "and")) {
        read_literal(reader, form, false);
        return;
    }
    FORMS_EACH (part, form->first->next) {
        pddl_read_condition(reader, part);
    }
}

static void read_cost(PddlReader *reader, const Form *form, Schema *schema)
{
    reader->pddl->has_costs = true;
    if (forms_count(form->first) != 3) {
        forms_refuse(reader->faults, form, "expected '(increase (total-cost) amount)'");
        return;
    }
    const Form *cost = form->first->next->next;
    uint32_t amount = 0;
    AtomKey atom_key = {0};
    if (cost->word) {
        schema->cost += pddl_read_amount(reader, cost, &amount) ? amount : 0;
        if (schema->cost > LIMIT_PDDL_COST) {
            forms_refuse(reader->faults, cost, "the costs add up to more than %d", LIMIT_PDDL_COST);
        }
    } else if (schema->cost_predicate != NONE || pddl_is_total_cost(cost)) {
        forms_refuse(reader->faults, cost,
                     "this cost is not supported: an action may add numbers, and one function that "
                     "never changes");
    } else if (pddl_read_atom(reader, cost, &reader->functions, atom_key)) {
        schema->cost_predicate = atom_key[0];
        schema->first_cost_term =
            problem_make_claim(reader->problem, atom_key[0], atom_key + 1, false).first_term;
    }
}

void pddl_read_effect(PddlReader *reader, const Form *form, Schema *schema)
{
    if (is_nothing(form)) {
        return;
    }
    if (forms_is(form->first, "and")) {
        FORMS_EACH (part, form->first->next) {
            pddl_read_effect(reader, part, schema);
        }
    } else if (forms_is(form->first, "increase") && pddl_is_total_cost(form->first->next)) {
        read_cost(reader, form, schema);
    } else {
        read_literal(reader, form, true);
    }
}

Claims pddl_claims_since(PddlReader *reader, uint32_t first, const Form *form)
{
    Claims claims = {first, reader->problem->claims.count - first};
    if (claims.count > LIMIT_PDDL_CLAIMS) {
        forms_refuse(reader->faults, form, "more than %d atoms in one precondition, effect or goal",
                     LIMIT_PDDL_CLAIMS);
    }
    return claims;
}
