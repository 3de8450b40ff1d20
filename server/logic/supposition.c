#include "logic/supposition.h"

bool trust_covers(Trust trust, const Clause *clause)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < clause->literal_count; i++) {
        count += literal_is_circumstance(&clause->literals[i]);
    }
    return trust == TRUST_ALL ? count > 0
                              : trust == TRUST_HELPLESS && count == clause->literal_count;
}

static Supposed *find(const Supposition *supposition, Fact fact)
{
    ARRAY_EACH (Supposed, change, &supposition->changes) {
        if (fact_equals(change->fact, fact)) {
            return change;
        }
    }
    return NULL;
}

double supposition_get(const Supposition *supposition, const Facts *facts, Fact fact)
{
    const Supposed *change = find(supposition, fact);
    return change ? change->value : facts_get_settled(facts, fact);
}

void supposition_set(Supposition *supposition, const Facts *facts, Fact fact, double value)
{
    Supposed *change = find(supposition, fact);
    if (change) {
        change->value = value;
    } else if (fact.other != NONE || model_field(facts->model, fact.subject, fact.id)) {
        ARRAY_PUSH(&supposition->changes, (Supposed){fact, value});
    }
}

bool supposition_adds_ties(const Supposition *supposition, RelationId relation)
{
    ARRAY_EACH (const Supposed, change, &supposition->changes) {
        if (change->fact.other != NONE && change->fact.id == relation && change->value != 0) {
            return true;
        }
    }
    return false;
}
