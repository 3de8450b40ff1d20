// A connection to the data folder's SQLite database. All use of it is inside a transaction. After a
// statement has failed the rest do nothing, so there is just one place to check:
//
//     database_begin(database, DATABASE_WRITING);
//     DATABASE_RUN(database, "DELETE FROM tokens WHERE id = ?", bind_whole(id));
//     if (database_end(database, &why) != STORE_OK) ...
//
// Threads may share a connection, and then take turns by whole transactions. A thread that must
// never wait for the disk's flush opens its own, and only reads.
#pragma once

#include "base/text.h"

typedef struct Database Database;
typedef struct sqlite3_stmt Row;

typedef enum {
    STORE_OK,
    STORE_FULL, // the disk, a quota, or the limit on a file's size
    STORE_FAILED,
} StoreStatus;

typedef enum {
    DATABASE_READING,
    DATABASE_WRITING,
} DatabaseUse;

// The value of one `?`.
typedef struct {
    bool is_whole;
    int64_t whole;
    const char *text;
    const Text *bytes;
} Bound;

// Creates the database, or brings its schema up to date. NULL, with the reason, if it cannot.
Database *database_open(const char *folder, Text *why);
// Takes NULL too.
void database_close(Database *database);

// Outside a transaction, and while others write: copies the database as it is at one moment into
// another data folder, which must have none. False, with the reason, if it cannot.
bool database_copy(Database *database, const char *folder, Text *why);
bool database_exists(const char *folder);
// Of its file, for as long as it is open.
const char *database_path(const Database *database);

void database_begin(Database *database, DatabaseUse use);
// Commits, and returns once that is on disk. If anything has failed, it undoes the whole
// transaction instead and appends the reason to `why`.
StoreStatus database_end(Database *database, Text *why);

// Runs one statement, and returns its first row or NULL. `sql` is a literal, since its address
// finds the compiled statement again. A row needs no release, and lasts until the next, or until
// the statement is run again or the transaction ends; bound texts must last as long.
Row *database_run(Database *database, const char *sql, const Bound *values, size_t count);
// NULL after the last.
Row *database_next(Database *database, Row *row);

#define DATABASE_RUN(database, sql, ...)                          \
    database_run((database), (sql), (const Bound[]){__VA_ARGS__}, \
                 sizeof((const Bound[]){__VA_ARGS__}) / sizeof(Bound))

// Columns count from 0. SQL's NULL gives 0 and NULL.
int64_t row_whole(Row *row, int column);
const char *row_text(Row *row, int column);
const uint8_t *row_bytes(Row *row, int column, size_t *size);

static inline Bound bind_whole(int64_t whole)
{
    return (Bound){.is_whole = true, .whole = whole};
}

// NULL is SQL's NULL.
static inline Bound bind_text(const char *text)
{
    return (Bound){.text = text};
}

static inline Bound bind_bytes(const Text *bytes)
{
    return (Bound){.bytes = bytes};
}
