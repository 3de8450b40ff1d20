// Predicates, functions and actions.
#include "format/pddl/reader.h"

// Declares `(name ?a ?b - type)`. The types are checked to exist, but do not restrict its atoms.
static void declare(PddlReader *reader, const Form *form, PddlSymbols *symbols, const char *noun)
{
    if (!form->first) {
        forms_refuse(reader->faults, form, "expected a %s, as in '(at ?who ?where)'", noun);
        return;
    }
    uint32_t arity = symbols == &reader->functions;
    uint32_t claim_count = reader->problem->claims.count;
    for (TypedList list = {form->first->next}; pddl_next_typed(reader, &list); arity++) {
        pddl_expect_variable(reader, list.item);
        pddl_add_type_clause(reader, list.type, 0);
        reader->problem->claims.count = claim_count;
    }
    if (arity > LIMIT_PREDICATE_ARITY) {
        forms_refuse(reader->faults, form, "a %s may have at most %d parameters", noun,
                     LIMIT_PREDICATE_ARITY - (symbols == &reader->functions));
        return;
    }
    if (!pddl_expect_name(reader, form->first, noun)) {
        return;
    }
    uint32_t number = names_add(&symbols->names, form->first->word);
    if (number == symbols->predicates.count) {
        ARRAY_PUSH(&symbols->predicates, pddl_add_predicate(reader, form->first->word, arity));
    } else if (reader->problem->predicates.items[symbols->predicates.items[number]].arity !=
               arity) {
        forms_refuse(reader->faults, form,
                     "'%s' is declared twice, with different numbers of parameters; rename one",
                     form->first->word);
    }
}

void pddl_read_predicates(PddlReader *reader, const Form *section)
{
    FORMS_EACH (form, section->first->next) {
        declare(reader, form, &reader->predicates, "predicate");
    }
}

void pddl_read_functions(PddlReader *reader, const Form *section)
{
    for (TypedList list = {section->first->next}; pddl_next_typed(reader, &list);) {
        if (list.type && !forms_is(list.type, "number")) {
            forms_refuse(reader->faults, list.type,
                         "a function that is not a 'number' is not supported: Walkon has no object "
                         "fluents (:object-fluents)");
        }
        declare(reader, list.item, &reader->functions, "function");
    }
}

static void read_parameters(PddlReader *reader, const Form *form)
{
    if (form && form->word) {
        forms_refuse(reader->faults, form, "expected a list, as in '(?who ?where)'");
    }
    for (TypedList list = {form ? form->first : NULL}; pddl_next_typed(reader, &list);) {
        uint32_t count = names_count(&reader->parameters);
        if (!pddl_expect_variable(reader, list.item)) {
            continue;
        }
        if (names_add(&reader->parameters, list.item->word) != count) {
            forms_refuse(reader->faults, list.item, "there is already a parameter '%s'; rename one",
                         list.item->word);
        } else if (count == LIMIT_SCHEMA_PARAMETERS) {
            forms_refuse(reader->faults, list.item, "an action may have at most %d parameters",
                         LIMIT_SCHEMA_PARAMETERS);
        }
        pddl_add_type_clause(reader, list.type, count);
    }
}

typedef enum {
    PART_PARAMETERS,
    PART_PRECONDITION,
    PART_EFFECT,
    PART_COUNT,
} ActionPart;

static bool find_parts(PddlReader *reader, const Form *key, const Form **parts)
{
    static const char *const keys[] = {":parameters", ":precondition", ":effect", NULL};
    for (; key; key = key->next->next) {
        if (!key->word) {
            return forms_refuse(reader->faults, key,
                                "expected ':parameters', ':precondition' or ':effect'; several "
                                "conditions or effects go inside '(and ...)'");
        }
        uint32_t part = pddl_find_keyword(reader, key, keys, "part of an action");
        if (part == NONE) {
            return false;
        }
        if (parts[part] || !key->next) {
            return forms_refuse(reader->faults, key, "'%s' %s", key->word,
                                parts[part] ? "is given twice" : "has nothing after it");
        }
        parts[part] = key->next;
    }
    return true;
}

void pddl_read_action(PddlReader *reader, const Form *section)
{
    Problem *problem = reader->problem;
    const Form *name = section->first->next;
    const Form *parts[PART_COUNT] = {0};
    if (!name) {
        forms_refuse(reader->faults, section, "the action has no name");
        return;
    }
    if (!pddl_expect_name(reader, name, "action") || !find_parts(reader, name->next, parts)) {
        return;
    }
    if (names_add(&reader->pddl->actions, name->word) != problem->schemas.count) {
        forms_refuse(reader->faults, name, "there is already an action '%s'; rename one",
                     name->word);
        return;
    }
    Schema schema = {.cost_predicate = NONE};
    uint32_t first = problem->claims.count;
    read_parameters(reader, parts[PART_PARAMETERS]);
    pddl_read_condition(reader, parts[PART_PRECONDITION]);
    schema.pre = pddl_claims_since(reader, first, section);
    pddl_read_effect(reader, parts[PART_EFFECT], &schema);
    schema.effects = pddl_claims_since(reader, first + schema.pre.count, section);
    schema.parameter_count = names_count(&reader->parameters);
    schema.tag = reader->pddl->words.count;
    for (uint32_t i = 0; i < schema.parameter_count; i++) {
        ARRAY_PUSH(&reader->pddl->words, names_get(&reader->parameters, i));
    }
    ARRAY_PUSH(&problem->schemas, schema);
    names_free(&reader->parameters);
}
