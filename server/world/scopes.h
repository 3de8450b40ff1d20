// Blocks of values: the cast of an event, or the slots of an affordance, subtree or `each` branch.
#pragma once

#include "model/value.h"

// Where a block's values start in `values`.
typedef uint32_t ScopeId;

enum {
    SCOPE_SIZE_CLASSES = 16
};

typedef struct {
    ARRAY(Value) values;
    ScopeId first_vacant[SCOPE_SIZE_CLASSES]; // class n holds blocks of 2^n values
    uint32_t live_count;
} Scopes;

void scopes_init(Scopes *scopes, Ledger *ledger);

// Each slot starts as VALUE_NONE. Making a scope may move the others.
ScopeId scope_make(Scopes *scopes, uint32_t size);
ScopeId scope_copy(Scopes *scopes, ScopeId scope);
// Accepts NONE.
void scope_drop(Scopes *scopes, ScopeId scope);

static inline Value *scope_slots(const Scopes *scopes, ScopeId scope)
{
    return &scopes->values.items[scope];
}

// The value before a block is its header: `count` is its size and, when vacant, `id` the next.
static inline uint32_t scope_size(const Scopes *scopes, ScopeId scope)
{
    return (uint32_t)scopes->values.items[scope - 1].count;
}
