// The order in which to look at a schema's precondition, so as to find its moves with little waste.
// Clauses that can change but are not one positive claim are left out, to be weighed once ground.
#pragma once

#include "plan/strips/survey.h"

typedef enum {
    PROBE_SCAN,   // tries each known atom that fits a positive claim
    PROBE_FIND,   // the same, when all its terms are known
    PROBE_FILTER, // tests a clause that never changes
    PROBE_GUESS,  // tries each entity for a parameter
    PROBE_END,
} ProbeKind;

typedef struct {
    ProbeKind kind;
    uint32_t subject; // the claim, or the parameter
    uint32_t binds;   // a bit for each position at which a scan learns a parameter
    uint32_t key;     // a position whose entity a scan knows beforehand, or NONE
} Probe;

typedef ARRAY(Probe) Probes;

// Adds probes, down to a PROBE_END. The first scans the claim `lead`, unless that is NONE.
// `atom_counts` says how many atoms each predicate has so far.
void join_plan(const Survey *survey, const Schema *schema, uint32_t lead,
               const uint32_t *atom_counts, Probes *probes);

// Whether the clause is one that only a known atom can meet.
static inline bool join_needs_atom(Claim first)
{
    return !first.has_alternative && !first.is_negated && first.predicate != PREDICATE_EQUAL;
}
