// The list of everything mutable in a simulation. Each module enters its values and arrays once,
// and gets hashing, snapshots and restoring without a serializer. What is entered holds no
// pointers and no padding; anything else that a module keeps must follow from it.
#pragma once

#include "base/array.h"

// Structs between these fail to compile if they have padding, which would upset the hash.
#define STATE_BEGIN _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wpadded\"")
#define STATE_END _Pragma("GCC diagnostic pop")

typedef struct {
    void *address;
    size_t item_size;
    bool is_array;
    bool is_unhashed;
} LedgerEntry;

typedef ARRAY(LedgerEntry) Ledger;

typedef struct {
    unsigned char *bytes;
    size_t size;
} Snapshot;

// What is entered must stay at its address. The ledger takes over freeing an array's items.
#define LEDGER_VALUE(ledger, value) ledger_enter((ledger), (value), sizeof *(value), false)
#define LEDGER_ARRAY(ledger, array) ledger_enter((ledger), (array), sizeof *(array)->items, true)

void ledger_enter(Ledger *ledger, void *address, size_t item_size, bool is_array);
// What was entered last is saved and restored but not hashed, since nothing follows from it.
void ledger_unhash_last(Ledger *ledger);
// Call before freeing the structs that hold what was entered.
void ledger_free(Ledger *ledger);

uint64_t ledger_hash(const Ledger *ledger);
// The size of a snapshot.
size_t ledger_weigh(const Ledger *ledger);
// Release `bytes` with free().
Snapshot ledger_save(const Ledger *ledger);
// The snapshot comes from this ledger, or from one that was filled in the same way.
void ledger_restore(const Ledger *ledger, Snapshot snapshot);
