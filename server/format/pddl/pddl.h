// Reads a PDDL domain and problem: STRIPS with types, constants, negation, equality and costs.
#pragma once

#include "base/names.h"
#include "format/pddl/forms.h"
#include "plan/strips/problem.h"

enum {
    LIMIT_PDDL_TYPES = 2000,
    LIMIT_PDDL_FACTS = 4000000, // with one for each object of each type that a parameter has
    LIMIT_PDDL_CLAIMS = 10000,  // in one precondition, effect or goal
    LIMIT_PDDL_DECIMALS = 6,
    LIMIT_PDDL_COST = 1000000000, // in units of the last decimal place
};

// Entities and schemas are numbered as their names are.
typedef struct {
    Problem problem;
    Names objects;
    Names actions;
    // The tag of a predicate is the place of its name, and of a schema its first parameter's.
    ARRAY(const char *) words;
    bool has_costs;         // or else each action costs 1
    uint32_t cost_decimals; // costs are in units of this place
    Arena arena;
} Pddl;

// Whether it succeeds or not, release it with pddl_free. The paths must outlive it.
bool pddl_read(Pddl *pddl, PddlFile domain, PddlFile problem, Faults *faults);
void pddl_free(Pddl *pddl);

// An argument that is NONE is written as its parameter.
void pddl_write_move(const Pddl *pddl, const Move *move, Text *text);
// The clause that starts at `claim`.
void pddl_write_clause(const Pddl *pddl, uint32_t claim, const Move *move, Text *text);
void pddl_write_cost(const Pddl *pddl, uint64_t cost, Text *text);
