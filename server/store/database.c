#include "store/database.h"

#include "base/memory.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 5000, // with another connection's transaction
    RETRY_MS = 5,
};

typedef struct {
    const char *sql;
    sqlite3_stmt *compiled;
} Statement;

struct Database {
    pthread_mutex_t turn; // held for the length of a transaction
    sqlite3 *connection;
    ARRAY(Statement) statements;
    StoreStatus status; // of this transaction
    Text failure;
};

// SQLite calls only some ways of running out of room "full", and sqlite3_system_errno knows
// nothing of a commit that has failed.
static bool is_out_of_room(int code)
{
    int cause = code == SQLITE_IOERR ? errno : 0;
    return code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

// Returns whether all is still well.
static bool check(Database *database, int code)
{
    bool is_fine = code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE;
    if (!is_fine && database->status == STORE_OK) {
        bool is_full = is_out_of_room(code);
        database->status = is_full ? STORE_FULL : STORE_FAILED;
        text_printf(&database->failure, "%s",
                    is_full ? "the disk is full" : sqlite3_errmsg(database->connection));
    }
    return database->status == STORE_OK;
}

static void run_script(Database *database, const char *sql)
{
    if (database->status == STORE_OK) {
        check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
    }
}

// A statement with RETURNING that has not been stepped to its end may report a failure only now.
static void finish(Database *database, sqlite3_stmt *compiled)
{
    check(database, sqlite3_reset(compiled));
    sqlite3_clear_bindings(compiled);
}

static sqlite3_stmt *compile(Database *database, const char *sql)
{
    ARRAY_EACH (Statement, statement, &database->statements) {
        if (statement->sql == sql) {
            finish(database, statement->compiled);
            return statement->compiled;
        }
    }
    sqlite3_stmt *compiled = NULL;
    if (check(database, sqlite3_prepare_v2(database->connection, sql, -1, &compiled, NULL))) {
        ARRAY_PUSH(&database->statements, (Statement){sql, compiled});
    }
    return compiled;
}

static int bind(sqlite3_stmt *compiled, int place, Bound value)
{
    if (value.bytes) {
        // With no address, no bytes would be SQL's NULL.
        return sqlite3_bind_blob64(compiled, place, text_string(value.bytes), value.bytes->count,
                                   SQLITE_STATIC);
    }
    return value.is_whole ? sqlite3_bind_int64(compiled, place, value.whole)
                          : sqlite3_bind_text(compiled, place, value.text, -1, SQLITE_STATIC);
}

Row *database_run(Database *database, const char *sql, const Bound *values, size_t count)
{
    sqlite3_stmt *compiled = database->status == STORE_OK ? compile(database, sql) : NULL;
    if (!compiled) {
        return NULL;
    }
    assert(count == (size_t)sqlite3_bind_parameter_count(compiled));
    for (int i = 0; i < (int)count; i++) {
        check(database, bind(compiled, i + 1, values[i]));
    }
    return database_next(database, compiled);
}

Row *database_next(Database *database, Row *row)
{
    int code = database->status == STORE_OK ? sqlite3_step(row) : SQLITE_DONE;
    if (check(database, code) && code == SQLITE_ROW) {
        return row;
    }
    finish(database, row);
    return NULL;
}

int64_t row_whole(Row *row, int column)
{
    return sqlite3_column_int64(row, column);
}

const char *row_text(Row *row, int column)
{
    return (const char *)sqlite3_column_text(row, column);
}

const uint8_t *row_bytes(Row *row, int column, size_t *size)
{
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    *size = (size_t)sqlite3_column_bytes(row, column);
    return bytes;
}

void database_begin(Database *database, DatabaseUse use)
{
    pthread_mutex_lock(&database->turn);
    run_script(database, use == DATABASE_WRITING ? "BEGIN IMMEDIATE" : "BEGIN");
}

StoreStatus database_end(Database *database, Text *why)
{
    ARRAY_EACH (Statement, statement, &database->statements) {
        finish(database, statement->compiled);
    }
    run_script(database, "COMMIT");
    StoreStatus status = database->status;
    if (status != STORE_OK) {
        // After some failures SQLite has done this already, and so may refuse.
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
        text_printf(why, "%s", text_string(&database->failure));
        ARRAY_FREE(&database->failure);
        database->status = STORE_OK;
    }
    pthread_mutex_unlock(&database->turn);
    return status;
}

static uint32_t read_version(Database *database)
{
    Row *row = database_run(database, "PRAGMA user_version", NULL, 0);
    uint32_t version = row ? (uint32_t)row_whole(row, 0) : 0;
    sqlite3_reset(row);
    if (version > schema_version) {
        database->status = STORE_FAILED;
        text_printf(&database->failure,
                    "a newer Walkon has written it (its schema is version %u, and this one knows "
                    "up to %u); update Walkon, or choose another folder with --data",
                    version, schema_version);
    }
    return version;
}

// A database that is up to date is not written to, so that it opens on a full disk.
static bool migrate(Database *database, Text *why)
{
    bool is_behind = read_version(database) < schema_version;
    database_begin(database, is_behind ? DATABASE_WRITING : DATABASE_READING);
    // Another process may have been quicker.
    for (uint32_t version = read_version(database); version < schema_version; version++) {
        Text script = {0};
        text_printf(&script, "%s; PRAGMA user_version = %u", schema_steps[version], version + 1);
        run_script(database, script.items);
        ARRAY_FREE(&script);
    }
    return database_end(database, why) == STORE_OK;
}

// Of two processes that do this to a new database, SQLite turns one away without waiting.
static int switch_to_wal(sqlite3 *connection)
{
    int code = SQLITE_BUSY;
    for (int ms = 0; code == SQLITE_BUSY && ms < PATIENCE_MS; ms += RETRY_MS) {
        sqlite3_sleep(ms > 0 ? RETRY_MS : 0);
        code = sqlite3_exec(connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    }
    return code;
}

// SQLite would let everyone read a new file. It gives its side files the same permissions.
// Only a new file is opened here, since closing any descriptor drops the process's locks on it.
static void create_private(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static Text path_in(const char *folder)
{
    Text path = {0};
    // The dot keeps SQLite from taking a folder such as `file:x` for a URI.
    text_printf(&path, "%s%s/walkon.db", folder[0] == '/' ? "" : "./", folder);
    return path;
}

bool database_exists(const char *folder)
{
    Text path = path_in(folder);
    bool exists = access(path.items, F_OK) == 0;
    ARRAY_FREE(&path);
    return exists;
}

// Renames it, and returns once the folder on disk knows.
static bool put_in_place(const char *draft, const char *path, const char *folder, Text *why)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool is_placed = descriptor >= 0 && rename(draft, path) == 0 && fsync(descriptor) == 0;
    if (!is_placed) {
        text_printf(why, "cannot write %s: %s", path, strerror(errno));
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    return is_placed;
}

// A copy that is cut short would open as an empty database, so it gets its name only when whole.
bool database_copy(Database *database, const char *folder, Text *why)
{
    Text path = path_in(folder);
    Text draft = {0};
    text_printf(&draft, "%s.unfinished", path.items);
    unlink(draft.items);
    create_private(draft.items);
    DATABASE_RUN(database, "VACUUM INTO ?", bind_text(draft.items));
    // An empty transaction collects the outcome.
    database_begin(database, DATABASE_READING);
    bool is_copied = database_end(database, why) == STORE_OK &&
                     put_in_place(draft.items, path.items, folder, why);
    unlink(draft.items);
    ARRAY_FREE(&draft);
    ARRAY_FREE(&path);
    return is_copied;
}

Database *database_open(const char *folder, Text *why)
{
    Database *database = MEMORY_NEW(Database, 1);
    pthread_mutex_init(&database->turn, NULL);
    Text path = path_in(folder);
    Text reason = {0};
    create_private(path.items);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (check(database, sqlite3_open_v2(path.items, &database->connection, flags, NULL))) {
        check(database, switch_to_wal(database->connection));
        // The side files stay when it closes, since a full disk would have no room for new ones.
        sqlite3_file_control(database->connection, NULL, SQLITE_FCNTL_PERSIST_WAL, &(int){1});
        sqlite3_busy_timeout(database->connection, PATIENCE_MS);
    }
    run_script(database, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    // With any limit, the log that stays is emptied on closing.
    run_script(database, "PRAGMA journal_size_limit = 16777216");
    if (!migrate(database, &reason)) {
        text_printf(why, "cannot use %s: %s", path.items, text_string(&reason));
        database_close(database);
        database = NULL;
    }
    ARRAY_FREE(&reason);
    ARRAY_FREE(&path);
    return database;
}

const char *database_path(const Database *database)
{
    return sqlite3_db_filename(database->connection, "main");
}

void database_close(Database *database)
{
    if (!database) {
        return;
    }
    ARRAY_EACH (Statement, statement, &database->statements) {
        sqlite3_finalize(statement->compiled);
    }
    ARRAY_FREE(&database->statements);
    sqlite3_close(database->connection);
    pthread_mutex_destroy(&database->turn);
    free(database);
}
