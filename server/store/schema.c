#include "store/schema.h"

#include "base/ids.h"

// A step that has been released never changes: add another. Times are in ms since 1970.
const char *const schema_steps[] = {
    "CREATE TABLE tokens ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT," // so that a revoked one's is never used again
    "  hash TEXT NOT NULL UNIQUE,"
    "  role TEXT NOT NULL,"
    "  world TEXT," // NULL for all
    "  name TEXT,"
    "  maker INTEGER NOT NULL," // the token that it was shared with, or 0
    "  made_ms INTEGER NOT NULL"
    ") STRICT;"
    "CREATE INDEX tokens_by_maker ON tokens (maker)",

    "CREATE TABLE worlds ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT NOT NULL," // files in different folders may share one
    "  origin TEXT NOT NULL,"
    "  text_rev INTEGER NOT NULL,"
    "  text TEXT NOT NULL" // the world file at that revision, comments and all
    ") STRICT;"
    "CREATE TABLE revisions ("
    "  world INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,"
    "  rev INTEGER NOT NULL,"
    "  time_ms INTEGER NOT NULL,"
    "  author TEXT NOT NULL,"
    "  kind TEXT NOT NULL,"
    "  of_rev INTEGER NOT NULL," // that it takes back or restores, or -1
    "  key TEXT,"
    "  digest INTEGER NOT NULL," // of the request that had the key
    "  owner TEXT,"              // who may take it back
    "  stack TEXT,"              // the op with which they still can, or NULL
    "  changes TEXT NOT NULL,"
    "  PRIMARY KEY (world, rev)"
    ") STRICT;"
    "CREATE UNIQUE INDEX revisions_by_key ON revisions (world, key) WHERE key IS NOT NULL;"
    "CREATE INDEX revisions_by_stack ON revisions (world, owner, stack, rev)"
    "  WHERE stack IS NOT NULL;"
    "CREATE TABLE versions ("
    "  world INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,"
    "  name TEXT NOT NULL,"
    "  rev INTEGER NOT NULL,"
    "  time_ms INTEGER NOT NULL,"
    "  author TEXT NOT NULL,"
    "  PRIMARY KEY (world, name)"
    ") STRICT;"
    "CREATE TABLE links ("
    "  world INTEGER PRIMARY KEY REFERENCES worlds ON DELETE CASCADE,"
    "  path TEXT NOT NULL,"
    "  conflicts TEXT NOT NULL,"
    "  text TEXT NOT NULL" // of the file when it was last read or written: the base of a merge
    ") STRICT",

    "ALTER TABLE links ADD COLUMN lineage TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE links ADD COLUMN modified_ns INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE old_texts (" // that had comments which the next one lacked
    "  world INTEGER NOT NULL REFERENCES worlds ON DELETE CASCADE,"
    "  until_rev INTEGER NOT NULL," // that of the next one
    "  text TEXT NOT NULL,"
    "  PRIMARY KEY (world, until_rev)"
    ") STRICT",

    "CREATE TABLE takes ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  world INTEGER REFERENCES worlds ON DELETE SET NULL," // NULL while it waits to be erased
    "  name TEXT,"                                          // NULL for a scratch take
    "  size INTEGER," // NULL, as the rest are, until it is finished
    "  arc TEXT,"
    "  seed INTEGER,"
    "  first_tick INTEGER,"
    "  last_tick INTEGER,"
    "  author TEXT,"
    "  time_ms INTEGER,"
    "  edition INTEGER NOT NULL DEFAULT 0,"
    "  UNIQUE (world, name)"
    ") STRICT;"
    "CREATE TABLE take_pieces (" // of the file without its notes; each ends between two chunks
    "  take INTEGER NOT NULL REFERENCES takes ON DELETE CASCADE,"
    "  number INTEGER NOT NULL,"
    "  bytes BLOB NOT NULL,"
    "  PRIMARY KEY (take, number)"
    ") STRICT;"
    "CREATE TABLE take_comments ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  take INTEGER NOT NULL REFERENCES takes ON DELETE CASCADE,"
    "  tick INTEGER NOT NULL,"
    "  author TEXT NOT NULL,"
    "  time_ms INTEGER NOT NULL,"
    "  text TEXT NOT NULL"
    ") STRICT;"
    "CREATE INDEX take_comments_by_take ON take_comments (take, tick);"
    "CREATE TABLE take_hidden ("
    "  take INTEGER NOT NULL REFERENCES takes ON DELETE CASCADE,"
    "  actor TEXT NOT NULL,"
    "  PRIMARY KEY (take, actor)"
    ") STRICT",
};

const uint32_t schema_version = COUNT_OF(schema_steps);
