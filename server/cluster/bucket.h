// The JetStream key-value bucket in which daemons hold their leases: one for each world, and one
// for the daemon itself. The server drops a lease that is not renewed. All of this can block.
#pragma once

#include "model/bounds.h"
#include "net/bus/dial.h"

enum {
    LEASE_MS = 10000
};

// What a lease says.
typedef struct {
    uint32_t version;                 // the holder's LINK_VERSION
    uint64_t daemon;                  // its address, which is new with each start
    uint64_t home;                    // its data folder, which is not
    char host[LIMIT_NAME_BYTES + 1];  // for people to read
    char world[LIMIT_NAME_BYTES + 1]; // empty for the daemon's own lease
} Tenancy;

// All zeroes is a closed one.
typedef struct {
    natsConnection *connection;
    jsCtx *jetstream;
    kvStore *store;
} LeaseBucket;

// Creates the bucket if it is missing. False if it cannot be had; `why` is left empty if that is
// for want of a connection, of which the bus has told already.
bool bucket_open(LeaseBucket *bucket, const Dial *dial, Text *why);
void bucket_close(LeaseBucket *bucket);
// Closes it after a failure, and explains that unless it was the connection's.
void bucket_give_up(LeaseBucket *bucket, natsStatus status, Text *why);

void tenancy_write_key(const Tenancy *tenancy, Text *key);
void tenancy_write_value(const Tenancy *tenancy, Text *value);
// What cannot be read is zero. Of a lease that has been given up, only the world is left.
Tenancy tenancy_read(kvEntry *entry);
