// The stored takes. A take is written and erased in pieces, each in a transaction of its own, so
// that a large one never keeps edits waiting. Unless it says otherwise, each function belongs
// inside a transaction.
#pragma once

#include "format/report/writer.h"
#include "format/take/chunk.h"
#include "store/worlds.h"

// A take's number in the store, which is never used again. 0 is none.
typedef int64_t TakeId;

// Its strings last as a row's do.
typedef struct {
    TakeId id;
    const char *world;
    const char *name; // NULL for a scratch take
    const char *arc;  // or NULL
    uint64_t seed;
    TickSpan ticks;
    uint64_t size; // of all but its notes
    const char *author;
    int64_t time_ms;
    uint64_t edition;
    uint32_t comment_count;
    uint32_t hidden_count;
} StoredTake;

typedef void TakeVisitor(void *context, const StoredTake *take);

// A take is not found until it is finished. Adding is false if its world has gone.
TakeId takes_begin(Database *database, WorldId world);
bool takes_add_piece(Database *database, TakeId take, uint32_t number, const Text *piece);
void takes_finish(Database *database, const StoredTake *take);

// Its `id` is 0 if the world has no such take. For the world 0, any will do.
StoredTake takes_get(Database *database, WorldId world, TakeId take);
TakeId takes_find(Database *database, WorldId world, const char *name);
uint32_t takes_count_named(Database *database, WorldId world);
// Those with names, newest first. For the world 0, those of all worlds.
void takes_visit(Database *database, WorldId world, TakeVisitor *visit, void *context);
// Empty beyond the last. The bytes last as a row's do.
Bytes takes_get_piece(Database *database, TakeId take, uint32_t number);
// Adds the members of the protocol's summary to an open object.
void takes_write_summary(Writer *out, const StoredTake *take);

void takes_rename(Database *database, TakeId take, const char *name);
void takes_count_edition(Database *database, TakeId take);

// These only put takes out of reach, as deleting their world does.
void takes_discard(Database *database, TakeId take);
void takes_discard_scratch(Database *database, WorldId world, uint32_t kept_count);
// What an earlier daemon has left: its scratch takes, and any that it did not finish.
void takes_discard_leftovers(Database *database);
// Outside a transaction: erases all that have been discarded. What fails is left for the next time.
void takes_purge(Database *database);
