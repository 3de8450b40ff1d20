#include "base/ledger.h"

#include "base/memory.h"

#include <string.h>
#include <xxhash.h>

// Every ARRAY has this layout. It is read and written by memcpy, which any type allows.
typedef ARRAY(void) AnyArray;

static AnyArray view(const LedgerEntry *entry)
{
    AnyArray array = {.items = entry->address, .count = 1, .capacity = 1};
    if (entry->is_array) {
        memcpy(&array, entry->address, sizeof array);
    }
    return array;
}

void ledger_enter(Ledger *ledger, void *address, size_t item_size, bool is_array)
{
    ARRAY_PUSH(ledger, (LedgerEntry){address, item_size, is_array});
}

void ledger_unhash_last(Ledger *ledger)
{
    ledger->items[ledger->count - 1].is_unhashed = true;
}

void ledger_free(Ledger *ledger)
{
    ARRAY_EACH (const LedgerEntry, entry, ledger) {
        if (entry->is_array) {
            free(view(entry).items);
            memset(entry->address, 0, sizeof(AnyArray));
        }
    }
    ARRAY_FREE(ledger);
}

uint64_t ledger_hash(const Ledger *ledger)
{
    uint64_t hash = 0;
    ARRAY_EACH (const LedgerEntry, entry, ledger) {
        AnyArray array = view(entry);
        size_t size = entry->is_unhashed ? 0 : array.count * entry->item_size;
        hash = size ? XXH3_64bits_withSeed(array.items, size, hash) : hash + 1;
    }
    return hash;
}

size_t ledger_weigh(const Ledger *ledger)
{
    size_t size = 0;
    ARRAY_EACH (const LedgerEntry, entry, ledger) {
        size += sizeof(uint32_t) + view(entry).count * entry->item_size;
    }
    return size;
}

Snapshot ledger_save(const Ledger *ledger)
{
    size_t size = ledger_weigh(ledger);
    Snapshot snapshot = {memory_resize(NULL, size, 1), size};

    unsigned char *at = snapshot.bytes;
    ARRAY_EACH (const LedgerEntry, entry, ledger) {
        AnyArray array = view(entry);
        memcpy(at, &array.count, sizeof array.count);
        at += sizeof array.count;
        if (array.count) {
            memcpy(at, array.items, array.count * entry->item_size);
            at += array.count * entry->item_size;
        }
    }
    return snapshot;
}

void ledger_restore(const Ledger *ledger, Snapshot snapshot)
{
    const unsigned char *at = snapshot.bytes;
    ARRAY_EACH (const LedgerEntry, entry, ledger) {
        AnyArray array = view(entry);
        memcpy(&array.count, at, sizeof array.count);
        at += sizeof array.count;
        if (entry->is_array) {
            if (array.count > array.capacity) {
                array.items =
                    array_grow(array.items, &array.capacity, array.count, entry->item_size);
            }
            memcpy(entry->address, &array, sizeof array);
        }
        if (array.count) {
            memcpy(array.items, at, array.count * entry->item_size);
            at += array.count * entry->item_size;
        }
    }
    assert(at == snapshot.bytes + snapshot.size);
}
