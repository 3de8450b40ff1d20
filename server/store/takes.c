#include "store/takes.h"

#include <time.h>

#define SELECT_TAKES                                                                    \
    "SELECT takes.id, worlds.name, takes.name, arc, seed, first_tick, last_tick, size," \
    " author, time_ms, edition,"                                                        \
    " (SELECT count(*) FROM take_comments WHERE take = takes.id),"                      \
    " (SELECT count(*) FROM take_hidden WHERE take = takes.id)"                         \
    " FROM takes JOIN worlds ON worlds.id = world"                                      \
    " WHERE size IS NOT NULL AND (?1 = 0 OR world = ?1)"

enum {
    GIVE_WAY_NS = 200000
};

static int64_t whole_of(Row *row)
{
    return row ? row_whole(row, 0) : 0;
}

TakeId takes_begin(Database *database, WorldId world)
{
    return whole_of(DATABASE_RUN(
        database, "INSERT INTO takes (world) SELECT id FROM worlds WHERE id = ? RETURNING id",
        bind_whole(world)));
}

bool takes_add_piece(Database *database, TakeId take, uint32_t number, const Text *piece)
{
    return DATABASE_RUN(database,
                        "INSERT INTO take_pieces (take, number, bytes) SELECT id, ?, ? FROM takes"
                        " WHERE id = ? AND world IS NOT NULL RETURNING 1",
                        bind_whole(number), bind_bytes(piece), bind_whole(take)) != NULL;
}

void takes_finish(Database *database, const StoredTake *take)
{
    DATABASE_RUN(database,
                 "UPDATE takes SET name = ?, arc = ?, seed = ?, first_tick = ?, last_tick = ?,"
                 " size = ?, author = ?, time_ms = ? WHERE id = ?",
                 bind_text(take->name), bind_text(take->arc), bind_whole((int64_t)take->seed),
                 bind_whole(take->ticks.first), bind_whole(take->ticks.last),
                 bind_whole((int64_t)take->size), bind_text(take->author),
                 bind_whole(take->time_ms), bind_whole(take->id));
}

static StoredTake take_of(Row *row)
{
    return (StoredTake){
        .id = row_whole(row, 0),
        .world = row_text(row, 1),
        .name = row_text(row, 2),
        .arc = row_text(row, 3),
        .seed = (uint64_t)row_whole(row, 4),
        .ticks = {(uint32_t)row_whole(row, 5), (uint32_t)row_whole(row, 6)},
        .size = (uint64_t)row_whole(row, 7),
        .author = row_text(row, 8),
        .time_ms = row_whole(row, 9),
        .edition = (uint64_t)row_whole(row, 10),
        .comment_count = (uint32_t)row_whole(row, 11),
        .hidden_count = (uint32_t)row_whole(row, 12),
    };
}

StoredTake takes_get(Database *database, WorldId world, TakeId take)
{
    Row *row = DATABASE_RUN(database, SELECT_TAKES " AND takes.id = ?2", bind_whole(world),
                            bind_whole(take));
    return row ? take_of(row) : (StoredTake){0};
}

TakeId takes_find(Database *database, WorldId world, const char *name)
{
    return whole_of(DATABASE_RUN(database, "SELECT id FROM takes WHERE world = ? AND name = ?",
                                 bind_whole(world), bind_text(name)));
}

uint32_t takes_count_named(Database *database, WorldId world)
{
    return (uint32_t)whole_of(
        DATABASE_RUN(database, "SELECT count(name) FROM takes WHERE world = ?", bind_whole(world)));
}

void takes_visit(Database *database, WorldId world, TakeVisitor *visit, void *context)
{
    for (Row *row = DATABASE_RUN(database,
                                 SELECT_TAKES " AND takes.name IS NOT NULL ORDER BY takes.id DESC",
                                 bind_whole(world));
         row; row = database_next(database, row)) {
        StoredTake take = take_of(row);
        visit(context, &take);
    }
}

Bytes takes_get_piece(Database *database, TakeId take, uint32_t number)
{
    Row *row = DATABASE_RUN(database, "SELECT bytes FROM take_pieces WHERE take = ? AND number = ?",
                            bind_whole(take), bind_whole(number));
    Bytes piece = {0};
    if (row) {
        piece.start = row_bytes(row, 0, &piece.size);
    }
    return piece;
}

void takes_write_summary(Writer *out, const StoredTake *take)
{
    writer_count(out, "take", (uint64_t)take->id);
    writer_string(out, "name", take->name);
    writer_string(out, "arc", take->arc);
    writer_count(out, "seed", take->seed);
    writer_count(out, "first", take->ticks.first);
    writer_count(out, "last", take->ticks.last);
    writer_count(out, "bytes", take->size);
    writer_string(out, "author", take->author);
    writer_count(out, "time", (uint64_t)take->time_ms);
    writer_count(out, "edition", take->edition);
    writer_count(out, "comment_count", take->comment_count);
    writer_count(out, "hidden_count", take->hidden_count);
}

void takes_rename(Database *database, TakeId take, const char *name)
{
    DATABASE_RUN(database, "UPDATE takes SET name = ? WHERE id = ?", bind_text(name),
                 bind_whole(take));
}

void takes_count_edition(Database *database, TakeId take)
{
    DATABASE_RUN(database, "UPDATE takes SET edition = edition + 1 WHERE id = ?", bind_whole(take));
}

void takes_discard(Database *database, TakeId take)
{
    DATABASE_RUN(database, "UPDATE takes SET world = NULL WHERE id = ?", bind_whole(take));
}

void takes_discard_scratch(Database *database, WorldId world, uint32_t kept_count)
{
    DATABASE_RUN(database,
                 "UPDATE takes SET world = NULL WHERE id IN (SELECT id FROM takes"
                 " WHERE world = ? AND name IS NULL AND size IS NOT NULL"
                 " ORDER BY time_ms DESC, id DESC LIMIT -1 OFFSET ?)",
                 bind_whole(world), bind_whole(kept_count));
}

void takes_discard_leftovers(Database *database)
{
    database_run(database, "UPDATE takes SET world = NULL WHERE name IS NULL AND world IS NOT NULL",
                 NULL, 0);
}

// False once there is no more, or if it fails.
static bool purge_piece(Database *database)
{
    database_begin(database, DATABASE_WRITING);
    bool has_erased = database_run(database,
                                   "DELETE FROM take_pieces WHERE rowid = (SELECT take_pieces.rowid"
                                   " FROM takes CROSS JOIN take_pieces ON take = id"
                                   " WHERE world IS NULL) RETURNING 1",
                                   NULL, 0) != NULL;
    if (!has_erased) {
        database_run(database, "DELETE FROM takes WHERE world IS NULL", NULL, 0);
    }
    Text why = {0};
    bool is_stored = database_end(database, &why) == STORE_OK;
    ARRAY_FREE(&why);
    return has_erased && is_stored;
}

void takes_purge(Database *database)
{
    while (purge_piece(database)) {
        // Or else this thread would have the lock again before any that waits for it has woken.
        nanosleep(&(struct timespec){.tv_nsec = GIVE_WAY_NS}, NULL);
    }
}
