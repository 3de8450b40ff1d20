// Every revision of a world, and the versions that have names. What takes a database belongs inside
// a transaction.
#pragma once

#include "format/report/writer.h"
#include "store/worlds.h"

#define NO_REV UINT64_MAX

typedef struct {
    uint64_t rev; // from 1
    int64_t time_ms;
    const char *author;
    const char *kind; // the op that made it, or "file"
    uint64_t of_rev;  // that it takes back or restores, or NO_REV
    const char *key;  // or NULL
    uint64_t digest;
    const char *owner; // NULL if nobody can take it back
    json_t *changes;
} Revision;

typedef struct {
    json_t *changes;
    bool is_anothers; // work, that has not been undone
} Sequel;

typedef ARRAY(Sequel) Sequels;

// Adds the members of the protocol's revision to an open object.
void revision_write(const Revision *revision, Writer *out);

// An `undo` goes on its owner's stack for `redo`, and all else on that for `undo`.
void history_add(Database *database, WorldId world, const Revision *revision);
// Gives only `rev`, which is 0 for an unknown key, and `digest`.
Revision history_find_key(Database *database, WorldId world, const char *key);
// The revision that the op "undo" or "redo" would take back, or 0.
uint64_t history_top(Database *database, WorldId world, const char *owner, const char *op);
// Takes a revision off its stack.
void history_pass_over(Database *database, WorldId world, uint64_t rev);

// Appends the changes of the revisions after `rev`, and returns the last of those, or else `rev`.
uint64_t history_read_changes(Database *database, WorldId world, uint64_t rev, json_t *changes);
// The revision `rev` and all after it, as they matter to `owner`.
Sequels history_read_sequels(Database *database, WorldId world, uint64_t rev, const char *owner);
void sequels_free(Sequels *sequels);
// Takes a document from revision `from` back to `to`. Its hold passes to the result.
json_t *history_rewind(Database *database, WorldId world, json_t *document, uint64_t from,
                       uint64_t to);
// Writes the revisions from `first` to `last`, up or down, into an open list. False if it has
// stopped short because the writer has grown beyond `most_bytes`.
bool history_write(Database *database, WorldId world, uint64_t first, uint64_t last,
                   size_t most_bytes, Writer *out);

// Names the revision's `rev`, with its `author` and `time_ms`. False if the name is taken.
bool versions_add(Database *database, WorldId world, const char *name, const Revision *revision);
// False if there is none.
bool versions_delete(Database *database, WorldId world, const char *name);
// NO_REV if there is none.
uint64_t versions_find(Database *database, WorldId world, const char *name);
uint32_t versions_count(Database *database, WorldId world);
// Into an open list, the newest first.
void versions_write(Database *database, WorldId world, Writer *out);
