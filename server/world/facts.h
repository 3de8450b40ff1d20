// What is true: the state keys of objects, and the relations between them.
//
// A fact has a settled value, which only a postcondition changes. A running event may lay a lease
// over it. The lease ends with the event, so no way out can leave a seat taken or a flag set.
#pragma once

#include "base/chain.h"
#include "base/pool.h"
#include "model/model.h"

// A run of an event, from its proposal to the end of its cleanup.
typedef uint32_t RunId;

STATE_BEGIN
typedef struct {
    ObjectId subject;
    uint32_t id;    // KeyId or RelationId
    ObjectId other; // NONE for a key
} Fact;

typedef struct {
    Fact fact;
    RunId run;
    double value;
    ChainLink of_subject;
    ChainLink of_run;
} Lease;

// Exists while a relation is settled as true or has a lease.
typedef struct {
    Fact fact;
    uint32_t is_settled;
    ChainLink outward;
    ChainLink inward;
} Tie;

typedef struct {
    uint32_t first_value;
    uint32_t first_lease;
    uint32_t first_outward;
    uint32_t first_inward;
} ObjectFacts;
STATE_END

typedef struct {
    const Model *model;
    ARRAY(ObjectFacts) objects;
    ARRAY(double) values;
    POOL(Lease) leases;
    POOL(Tie) ties;
    IdArray first_lease_of_run;
    uint32_t settled_version; // grows whenever a settled value changes
} Facts;

void facts_init(Facts *facts, const Model *model, uint64_t seed, Ledger *ledger);

static inline Fact fact_of_key(ObjectId subject, KeyId key)
{
    return (Fact){subject, key, NONE};
}

static inline bool fact_equals(Fact a, Fact b)
{
    return a.subject == b.subject && a.id == b.id && a.other == b.other;
}

// For a key that the object has.
double facts_start_value(const Facts *facts, Fact fact, uint64_t seed);

// The newest lease's value, else the settled one. Flags and relations are 0 or 1. A key that an
// object lacks reads 0, and ignores writes.
double facts_get(const Facts *facts, Fact fact);
double facts_get_settled(const Facts *facts, Fact fact);

void facts_settle(Facts *facts, Fact fact, double value);
// Replaces the run's earlier lease on the fact.
void facts_lease(Facts *facts, RunId run, Fact fact, double value);
// One of the run's leases, on `subject` unless that is NONE. Returns NONE when there is no more.
uint32_t facts_find_lease(const Facts *facts, RunId run, ObjectId subject);
void facts_end_lease(Facts *facts, uint32_t lease);
