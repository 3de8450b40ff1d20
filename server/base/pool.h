// Records that come and go, addressed by an index that is reused.
#pragma once

#include "base/ledger.h"

#define POOL(Type)       \
    struct {             \
        ARRAY(Type) all; \
        IdArray vacant;  \
    }

// Returns an index whose record the caller fills. It may move the other records.
#define POOL_TAKE(pool)                                 \
    ((pool)->vacant.count                               \
         ? (pool)->vacant.items[--(pool)->vacant.count] \
         : (ARRAY_RESIZE(&(pool)->all, (pool)->all.count + 1), (pool)->all.count - 1))

#define POOL_GIVE_BACK(pool, index) ARRAY_PUSH(&(pool)->vacant, (index))

#define POOL_LIVE_COUNT(pool) ((pool)->all.count - (pool)->vacant.count)

#define LEDGER_POOL(ledger, pool) \
    (LEDGER_ARRAY((ledger), &(pool)->all), LEDGER_ARRAY((ledger), &(pool)->vacant))
