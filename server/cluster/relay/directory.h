// Follows the daemons' leases, on a thread of its own.
#pragma once

#include "cluster/bucket.h"

typedef struct Directory Directory;
typedef ARRAY(Tenancy) Tenancies;

// It has read those that stand when it returns, and sends `has_news` for each that is signed later.
Directory *directory_open(const Dial *dial, uv_async_t *has_news);
void directory_close(Directory *directory);
// Those that have been signed or renewed since it was last asked, for the caller to free.
Tenancies directory_take_news(Directory *directory);
