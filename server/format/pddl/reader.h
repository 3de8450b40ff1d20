// What the parts of the PDDL reader share. Each reports its faults, and goes on where it can.
#pragma once

#include "format/pddl/pddl.h"

typedef struct {
    IdArray parents;
    uint32_t predicate; // NONE until a parameter has this type
} PddlType;

// Predicates or functions.
typedef struct {
    Names names;
    IdArray predicates; // by name
} PddlSymbols;

typedef struct {
    uint32_t object;
    uint32_t type;
    const Form *form;
} Membership;

typedef struct {
    Pddl *pddl;
    Problem *problem;
    Faults *faults;
    uint64_t hint_work;
    Names type_names; // the first is `object`
    ARRAY(PddlType) types;
    ARRAY(Membership) memberships;
    PddlSymbols predicates;
    PddlSymbols functions;
    Names parameters; // of the action being read
} PddlReader;

// Walks a list such as `a b - type c`. Start it as {first}.
typedef struct {
    const Form *rest;
    const Form *item;
    const Form *type; // of the item; NULL if it has none
} TypedList;

bool pddl_next_typed(PddlReader *reader, TypedList *list);
// These refuse a form that is not a word of their kind. `noun` says what was wanted.
bool pddl_expect_name(PddlReader *reader, const Form *form, const char *noun);
bool pddl_expect_variable(PddlReader *reader, const Form *form);
// These return NONE, with a fault and a hint, if the word is not among the names.
uint32_t pddl_find_name(PddlReader *reader, const Form *form, const Names *names, const char *noun);
uint32_t pddl_find_keyword(PddlReader *reader, const Form *form, const char *const *keywords,
                           const char *noun);
// Returns true, with a fault, if the word belongs to a feature that is not supported.
bool pddl_refuse_feature(PddlReader *reader, const Form *form);
uint32_t pddl_add_predicate(PddlReader *reader, const char *name, uint32_t arity);

// Each of these takes a whole section.
void pddl_read_requirements(PddlReader *reader, const Form *section);
void pddl_read_types(PddlReader *reader, const Form *section);
void pddl_read_objects(PddlReader *reader, const Form *section);
void pddl_read_predicates(PddlReader *reader, const Form *section);
void pddl_read_functions(PddlReader *reader, const Form *section);
void pddl_read_action(PddlReader *reader, const Form *section);
void pddl_read_init(PddlReader *reader, const Form *section);
void pddl_read_goal(PddlReader *reader, const Form *section);
void pddl_read_metric(PddlReader *reader, const Form *section);

// Adds the clause that a parameter is of a type, or of one in `(either ...)`. `type` may be NULL.
void pddl_add_type_clause(PddlReader *reader, const Form *type, uint32_t parameter);
// Once all actions are read.
void pddl_add_type_facts(PddlReader *reader);

// Reads `(name term ...)` into the predicate and then the terms. A function's amount is not set.
bool pddl_read_atom(PddlReader *reader, const Form *form, const PddlSymbols *symbols,
                    AtomKey atom_key);
bool pddl_read_amount(PddlReader *reader, const Form *form, uint32_t *amount);
// These add claims. `form` may be NULL.
void pddl_read_condition(PddlReader *reader, const Form *form);
void pddl_read_effect(PddlReader *reader, const Form *form, Schema *schema);
// The claims from `first` on, which `form` gave.
Claims pddl_claims_since(PddlReader *reader, uint32_t first, const Form *form);

static inline bool pddl_is_total_cost(const Form *form)
{
    return form && forms_is(form->first, "total-cost") && !form->first->next;
}
