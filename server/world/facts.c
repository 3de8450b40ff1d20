#include "world/facts.h"

#include "base/random.h"

static double *value_of_key(const Facts *facts, Fact fact)
{
    uint32_t field = sparse_get(model_type_of(facts->model, fact.subject)->field_of_key, fact.id);
    if (field == NONE) {
        return NULL;
    }
    return &facts->values.items[facts->objects.items[fact.subject].first_value + field];
}

double facts_start_value(const Facts *facts, Fact fact, uint64_t seed)
{
    const Model *model = facts->model;
    Spread start = model_start_of(model, fact.subject, fact.id);
    if (start.high == start.low) {
        return start.low;
    }
    Random random = random_stream(seed, model_object_name(model, fact.subject),
                                  names_get(&model->key_names, fact.id));
    return random_between(&random, start.low, start.high);
}

static uint32_t find_tie(const Facts *facts, Fact fact)
{
    const Tie *ties = facts->ties.all.items;
    CHAIN_EACH (tie, facts->objects.items[fact.subject].first_outward, ties, outward) {
        if (fact_equals(ties[tie].fact, fact)) {
            return tie;
        }
    }
    return NONE;
}

static Tie *ensure_tie(Facts *facts, Fact fact)
{
    uint32_t tie = find_tie(facts, fact);
    if (tie == NONE) {
        tie = POOL_TAKE(&facts->ties);
        Tie *ties = facts->ties.all.items;
        ties[tie] = (Tie){.fact = fact};
        chain_append(&facts->objects.items[fact.subject].first_outward, CHAIN_LINKS(ties, outward),
                     tie);
        chain_append(&facts->objects.items[fact.other].first_inward, CHAIN_LINKS(ties, inward),
                     tie);
    }
    return &facts->ties.all.items[tie];
}

// The newest lease on a fact, held by `run` unless that is NONE.
static uint32_t newest_lease(const Facts *facts, Fact fact, RunId run)
{
    const Lease *leases = facts->leases.all.items;
    uint32_t newest = NONE;
    CHAIN_EACH (lease, facts->objects.items[fact.subject].first_lease, leases, of_subject) {
        if (fact_equals(leases[lease].fact, fact) && (run == NONE || leases[lease].run == run)) {
            newest = lease;
        }
    }
    return newest;
}

static void prune_tie(Facts *facts, Fact fact)
{
    Tie *ties = facts->ties.all.items;
    uint32_t tie = find_tie(facts, fact);
    if (tie == NONE || ties[tie].is_settled || newest_lease(facts, fact, NONE) != NONE) {
        return;
    }
    chain_remove(&facts->objects.items[fact.subject].first_outward, CHAIN_LINKS(ties, outward),
                 tie);
    chain_remove(&facts->objects.items[fact.other].first_inward, CHAIN_LINKS(ties, inward), tie);
    POOL_GIVE_BACK(&facts->ties, tie);
}

void facts_init(Facts *facts, const Model *model, uint64_t seed, Ledger *ledger)
{
    facts->model = model;
    for (ObjectId id = 0; id < model_object_count(model); id++) {
        const Type *type = model_type_of(model, id);
        ARRAY_PUSH(&facts->objects, (ObjectFacts){facts->values.count, NONE, NONE, NONE});
        for (uint32_t i = 0; i < type->field_count; i++) {
            ARRAY_PUSH(&facts->values,
                       facts_start_value(facts, fact_of_key(id, type->fields[i].key), seed));
        }
    }
    for (uint32_t i = 0; i < model->link_count; i++) {
        const Link *link = &model->links[i];
        ensure_tie(facts, (Fact){link->from, link->relation, link->to})->is_settled = true;
    }

    LEDGER_ARRAY(ledger, &facts->objects);
    LEDGER_ARRAY(ledger, &facts->values);
    LEDGER_POOL(ledger, &facts->leases);
    LEDGER_POOL(ledger, &facts->ties);
    LEDGER_ARRAY(ledger, &facts->first_lease_of_run);
    LEDGER_VALUE(ledger, &facts->settled_version);
}

double facts_get_settled(const Facts *facts, Fact fact)
{
    if (fact.other == NONE) {
        const double *value = value_of_key(facts, fact);
        return value ? *value : 0;
    }
    uint32_t tie = find_tie(facts, fact);
    return tie != NONE && facts->ties.all.items[tie].is_settled;
}

double facts_get(const Facts *facts, Fact fact)
{
    uint32_t lease = newest_lease(facts, fact, NONE);
    return lease == NONE ? facts_get_settled(facts, fact) : facts->leases.all.items[lease].value;
}

static bool is_declared(const Facts *facts, Fact fact)
{
    return fact.other != NONE || value_of_key(facts, fact);
}

void facts_settle(Facts *facts, Fact fact, double value)
{
    if (!is_declared(facts, fact) || facts_get_settled(facts, fact) == value) {
        return;
    }
    facts->settled_version++;
    if (fact.other == NONE) {
        *value_of_key(facts, fact) = value;
        return;
    }
    ensure_tie(facts, fact)->is_settled = value != 0;
    prune_tie(facts, fact);
}

void facts_lease(Facts *facts, RunId run, Fact fact, double value)
{
    if (!is_declared(facts, fact)) {
        return;
    }
    uint32_t earlier = newest_lease(facts, fact, run);
    if (earlier != NONE) {
        facts_end_lease(facts, earlier);
    }
    if (fact.other != NONE) {
        ensure_tie(facts, fact);
    }
    array_pad_ids(&facts->first_lease_of_run, run + 1);

    uint32_t lease = POOL_TAKE(&facts->leases);
    Lease *leases = facts->leases.all.items;
    leases[lease] = (Lease){.fact = fact, .run = run, .value = value};
    chain_append(&facts->objects.items[fact.subject].first_lease, CHAIN_LINKS(leases, of_subject),
                 lease);
    chain_append(&facts->first_lease_of_run.items[run], CHAIN_LINKS(leases, of_run), lease);
}

uint32_t facts_find_lease(const Facts *facts, RunId run, ObjectId subject)
{
    if (subject == NONE) {
        return run < facts->first_lease_of_run.count ? facts->first_lease_of_run.items[run] : NONE;
    }
    const Lease *leases = facts->leases.all.items;
    CHAIN_EACH (lease, facts->objects.items[subject].first_lease, leases, of_subject) {
        if (leases[lease].run == run) {
            return lease;
        }
    }
    return NONE;
}

void facts_end_lease(Facts *facts, uint32_t lease)
{
    Lease *leases = facts->leases.all.items;
    Fact fact = leases[lease].fact;
    chain_remove(&facts->objects.items[fact.subject].first_lease, CHAIN_LINKS(leases, of_subject),
                 lease);
    chain_remove(&facts->first_lease_of_run.items[leases[lease].run], CHAIN_LINKS(leases, of_run),
                 lease);
    POOL_GIVE_BACK(&facts->leases, lease);
    if (fact.other != NONE) {
        prune_tie(facts, fact);
    }
}
