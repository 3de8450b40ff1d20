// Takes and renews a daemon's leases, on a thread of its own.
//
// A world's history is in one data folder, so a second daemon with a world of the same name has
// only an older copy. It therefore never stands in for the first: once it has seen that one renew
// its lease, it gives up the name for as long as it runs.
#pragma once

#include "cluster/bucket.h"
#include "net/stage/room.h"

typedef struct Leases Leases;

// `own` is the daemon's own tenancy. `worlds` is a pool of names, which it takes over. The first
// round is over when it returns; `has_news` is sent after each of the others.
Leases *leases_open(const Dial *dial, const Tenancy *own, Text worlds, uv_async_t *has_news);
// Lets go of them all.
void leases_close(Leases *leases);

// From now on, for these worlds alone.
void leases_seek(Leases *leases, Text worlds);
// As of the last round; all zeroes for a world that had no part in it.
Title leases_title(Leases *leases, const char *world);
