#include "plan/strips/join.h"

typedef struct {
    uint32_t claim;
    uint32_t parameters;
    bool needs_atom;
} Clause;

typedef struct {
    const Problem *problem;
    const uint32_t *atom_counts;
    Probes *probes;
    ARRAY(Clause) waiting;
    uint32_t known; // a bit for each parameter
} Join;

static bool is_static(const Survey *survey, Claims clause)
{
    for (uint32_t i = clause.first; i < clause.first + clause.count; i++) {
        if (survey->usages[survey->problem->claims.items[i].predicate].is_fluent) {
            return false;
        }
    }
    return true;
}

static Probe make_scan(const Join *join, uint32_t number)
{
    Claim claim = join->problem->claims.items[number];
    Probe scan = {.kind = PROBE_SCAN, .subject = number, .key = NONE};
    uint32_t known = join->known;
    for (uint32_t i = 0; i < join->problem->predicates.items[claim.predicate].arity; i++) {
        ClaimTerm term = join->problem->terms.items[claim.first_term + i];
        uint32_t parameter = term & TERM_PARAMETER ? 1U << (term & ~TERM_PARAMETER) : 0;
        if (parameter & ~known) {
            scan.binds |= 1U << i;
            known |= parameter;
        } else if (scan.key == NONE && !(parameter & ~join->known)) {
            scan.key = i;
        }
    }
    return scan;
}

static void add_scan(Join *join, uint32_t claim)
{
    ARRAY_PUSH(join->probes, make_scan(join, claim));
    join->known |= problem_parameters_in(join->problem, (Claims){claim, 1});
}

static void add_tests(Join *join)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < join->waiting.count; i++) {
        Clause clause = join->waiting.items[i];
        if (clause.parameters & ~join->known) {
            join->waiting.items[left++] = clause;
        } else {
            ARRAY_PUSH(join->probes,
                       (Probe){clause.needs_atom ? PROBE_FIND : PROBE_FILTER, clause.claim});
        }
    }
    join->waiting.count = left;
}

// A scan with a key is taken to branch less than any without. Returns a place in `waiting`.
static uint32_t narrowest_scan(const Join *join)
{
    uint32_t best = NONE;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < join->waiting.count; i++) {
        Clause clause = join->waiting.items[i];
        if (!clause.needs_atom) {
            continue;
        }
        Probe scan = make_scan(join, clause.claim);
        uint64_t unknowns =
            scan.key == NONE ? LIMIT_PREDICATE_ARITY : (uint64_t)__builtin_popcount(scan.binds);
        uint64_t breadth =
            unknowns << 32 | join->atom_counts[join->problem->claims.items[clause.claim].predicate];
        if (breadth < least) {
            least = breadth;
            best = i;
        }
    }
    return best;
}

void join_plan(const Survey *survey, const Schema *schema, uint32_t lead,
               const uint32_t *atom_counts, Probes *probes)
{
    const Problem *problem = survey->problem;
    Join join = {.problem = problem, .atom_counts = atom_counts, .probes = probes};
    ARRAY_RESERVE(&join.waiting, schema->pre.count);
    for (uint32_t i = schema->pre.first; i < schema->pre.first + schema->pre.count;) {
        Claims clause = problem_clause(problem, i);
        bool needs_atom = join_needs_atom(problem->claims.items[i]);
        if (i == lead) {
            add_scan(&join, lead);
        } else if (needs_atom || is_static(survey, clause)) {
            ARRAY_PUSH(&join.waiting,
                       (Clause){i, problem_parameters_in(problem, clause), needs_atom});
        }
        i += clause.count;
    }
    uint32_t all = (1U << schema->parameter_count) - 1;
    for (add_tests(&join); join.known != all; add_tests(&join)) {
        uint32_t best = narrowest_scan(&join);
        if (best != NONE) {
            add_scan(&join, join.waiting.items[best].claim);
            ARRAY_REMOVE(&join.waiting, best);
        } else {
            uint32_t parameter = (uint32_t)__builtin_ctz(~join.known);
            ARRAY_PUSH(probes, (Probe){PROBE_GUESS, parameter});
            join.known |= 1U << parameter;
        }
    }
    ARRAY_PUSH(probes, (Probe){PROBE_END});
    ARRAY_FREE(&join.waiting);
}
