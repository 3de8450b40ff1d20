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
};

const uint32_t schema_version = COUNT_OF(schema_steps);
