// A state that the world is not in: its settled facts, with some of them changed. A Reading that
// has one sees no leases, since they will have ended by the time that it is about.
#pragma once

#include "world/facts.h"

typedef struct {
    Fact fact;
    double value;
} Supposed;

// Which clauses are taken to hold, for a circumstance that they name.
typedef enum {
    TRUST_NONE,
    TRUST_HELPLESS, // those that name nothing else
    TRUST_ALL,
} Trust;

// All zeroes is the settled state.
typedef struct {
    ARRAY(Supposed) changes;
    Trust trust;
} Supposition;

bool trust_covers(Trust trust, const Clause *clause);

double supposition_get(const Supposition *supposition, const Facts *facts, Fact fact);
void supposition_set(Supposition *supposition, const Facts *facts, Fact fact, double value);
// Whether it ties anything by a relation, so that the world's own ties do not list all there are.
bool supposition_adds_ties(const Supposition *supposition, RelationId relation);
