#include "world/scopes.h"

#include <string.h>

static uint32_t size_class(uint32_t size)
{
    uint32_t order = 0;
    while ((1U << order) < size + 1) {
        order++;
    }
    assert(order < SCOPE_SIZE_CLASSES);
    return order;
}

void scopes_init(Scopes *scopes, Ledger *ledger)
{
    memset(scopes->first_vacant, 0xff, sizeof scopes->first_vacant);
    LEDGER_ARRAY(ledger, &scopes->values);
    LEDGER_VALUE(ledger, &scopes->first_vacant);
    LEDGER_VALUE(ledger, &scopes->live_count);
}

ScopeId scope_make(Scopes *scopes, uint32_t size)
{
    uint32_t order = size_class(size);
    ScopeId scope = scopes->first_vacant[order];
    if (scope == NONE) {
        scope = scopes->values.count + 1;
        ARRAY_RESIZE(&scopes->values, scopes->values.count + (1U << order));
    } else {
        scopes->first_vacant[order] = scopes->values.items[scope - 1].id;
        memset(scope_slots(scopes, scope), 0, size * sizeof(Value));
    }
    scopes->values.items[scope - 1] = (Value){.count = size};
    scopes->live_count++;
    return scope;
}

ScopeId scope_copy(Scopes *scopes, ScopeId scope)
{
    uint32_t size = scope_size(scopes, scope);
    ScopeId copy = scope_make(scopes, size);
    memcpy(scope_slots(scopes, copy), scope_slots(scopes, scope), size * sizeof(Value));
    return copy;
}

void scope_drop(Scopes *scopes, ScopeId scope)
{
    if (scope == NONE) {
        return;
    }
    uint32_t order = size_class(scope_size(scopes, scope));
    scopes->values.items[scope - 1].id = scopes->first_vacant[order];
    scopes->first_vacant[order] = scope;
    scopes->live_count--;
}
