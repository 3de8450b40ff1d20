#include "store/history.h"

#include "format/edit/change.h"

#define SELECT_REVISIONS                                                     \
    "SELECT rev, time_ms, author, kind, of_rev, key, changes FROM revisions" \
    " WHERE world = ? AND rev BETWEEN ? AND ?"

static Bound bind_rev(uint64_t rev)
{
    return bind_whole((int64_t)rev);
}

void revision_write(const Revision *revision, Writer *out)
{
    writer_count(out, "rev", revision->rev);
    writer_count(out, "time", (uint64_t)revision->time_ms);
    writer_string(out, "author", revision->author);
    writer_string(out, "kind", revision->kind);
    if (revision->of_rev != NO_REV) {
        writer_count(out, "of", revision->of_rev);
    }
    writer_optional(out, "key", revision->key);
    changes_write_patch(revision->changes, out, "patch");
}

void history_add(Database *database, WorldId world, const Revision *revision)
{
    bool is_undo = strcmp(revision->kind, "undo") == 0;
    if (is_undo || strcmp(revision->kind, "redo") == 0) {
        history_pass_over(database, world, revision->of_rev);
    } else {
        DATABASE_RUN(database,
                     "UPDATE revisions SET stack = NULL"
                     " WHERE world = ? AND owner = ? AND stack = 'redo'",
                     bind_whole(world), bind_text(revision->owner));
    }
    bool can_be_taken_back = revision->owner && json_array_size(revision->changes) > 0;
    Writer changes = {0};
    writer_json(&changes, NULL, revision->changes);
    DATABASE_RUN(database,
                 "INSERT INTO revisions (world, rev, time_ms, author, kind, of_rev, key, digest,"
                 " owner, stack, changes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 bind_whole(world), bind_rev(revision->rev), bind_whole(revision->time_ms),
                 bind_text(revision->author), bind_text(revision->kind), bind_rev(revision->of_rev),
                 bind_text(revision->key), bind_whole((int64_t)revision->digest),
                 bind_text(revision->owner),
                 bind_text(can_be_taken_back ? (is_undo ? "redo" : "undo") : NULL),
                 bind_text(changes.text.items));
    writer_free(&changes);
}

Revision history_find_key(Database *database, WorldId world, const char *key)
{
    Row *row =
        DATABASE_RUN(database, "SELECT rev, digest FROM revisions WHERE world = ? AND key = ?",
                     bind_whole(world), bind_text(key));
    return row ? (Revision){(uint64_t)row_whole(row, 0), .digest = (uint64_t)row_whole(row, 1)}
               : (Revision){0};
}

uint64_t history_top(Database *database, WorldId world, const char *owner, const char *op)
{
    Row *row = DATABASE_RUN(database,
                            "SELECT rev FROM revisions WHERE world = ? AND owner = ? AND stack = ?"
                            " ORDER BY rev DESC LIMIT 1",
                            bind_whole(world), bind_text(owner), bind_text(op));
    return row ? (uint64_t)row_whole(row, 0) : 0;
}

void history_pass_over(Database *database, WorldId world, uint64_t rev)
{
    DATABASE_RUN(database, "UPDATE revisions SET stack = NULL WHERE world = ? AND rev = ?",
                 bind_whole(world), bind_rev(rev));
}

static Row *select_revisions(Database *database, WorldId world, uint64_t first, uint64_t last)
{
    return first <= last ? DATABASE_RUN(database, SELECT_REVISIONS " ORDER BY rev",
                                        bind_whole(world), bind_rev(first), bind_rev(last))
                         : DATABASE_RUN(database, SELECT_REVISIONS " ORDER BY rev DESC",
                                        bind_whole(world), bind_rev(last), bind_rev(first));
}

// The caller releases its changes.
static Revision read_revision(Row *row)
{
    return (Revision){
        .rev = (uint64_t)row_whole(row, 0),
        .time_ms = row_whole(row, 1),
        .author = row_text(row, 2),
        .kind = row_text(row, 3),
        .of_rev = (uint64_t)row_whole(row, 4),
        .key = row_text(row, 5),
        .changes = json_loads(row_text(row, 6), 0, NULL),
    };
}

uint64_t history_read_changes(Database *database, WorldId world, uint64_t rev, json_t *changes)
{
    for (Row *row = select_revisions(database, world, rev + 1, INT64_MAX); row;
         row = database_next(database, row)) {
        Revision revision = read_revision(row);
        json_array_extend(changes, revision.changes);
        json_decref(revision.changes);
        rev = revision.rev;
    }
    return rev;
}

Sequels history_read_sequels(Database *database, WorldId world, uint64_t rev, const char *owner)
{
    Sequels sequels = {0};
    for (Row *row = DATABASE_RUN(database,
                                 "SELECT changes, owner IS NOT ?3 AND kind != 'undo' AND rev NOT IN"
                                 " (SELECT of_rev FROM revisions"
                                 "  WHERE world = ?1 AND rev > ?2 AND kind = 'undo')"
                                 " FROM revisions WHERE world = ?1 AND rev >= ?2 ORDER BY rev",
                                 bind_whole(world), bind_rev(rev), bind_text(owner));
         row; row = database_next(database, row)) {
        ARRAY_PUSH(&sequels,
                   (Sequel){json_loads(row_text(row, 0), 0, NULL), row_whole(row, 1) != 0});
    }
    return sequels;
}

void sequels_free(Sequels *sequels)
{
    ARRAY_EACH (Sequel, sequel, sequels) {
        json_decref(sequel->changes);
    }
    ARRAY_FREE(sequels);
}

json_t *history_rewind(Database *database, WorldId world, json_t *document, uint64_t from,
                       uint64_t to)
{
    for (Row *row = from > to ? select_revisions(database, world, from, to + 1) : NULL; row;
         row = database_next(database, row)) {
        Revision revision = read_revision(row);
        document = changes_revert(document, revision.changes);
        json_decref(revision.changes);
    }
    return document;
}

bool history_write(Database *database, WorldId world, uint64_t first, uint64_t last,
                   size_t most_bytes, Writer *out)
{
    Row *row = select_revisions(database, world, first, last);
    for (; row && out->text.count <= most_bytes; row = database_next(database, row)) {
        Revision revision = read_revision(row);
        writer_begin_object(out, NULL);
        revision_write(&revision, out);
        writer_end_object(out);
        json_decref(revision.changes);
    }
    return !row;
}

bool versions_add(Database *database, WorldId world, const char *name, const Revision *revision)
{
    return DATABASE_RUN(database,
                        "INSERT OR IGNORE INTO versions (world, name, rev, time_ms, author)"
                        " VALUES (?, ?, ?, ?, ?) RETURNING 1",
                        bind_whole(world), bind_text(name), bind_rev(revision->rev),
                        bind_whole(revision->time_ms), bind_text(revision->author)) != NULL;
}

bool versions_delete(Database *database, WorldId world, const char *name)
{
    return DATABASE_RUN(database, "DELETE FROM versions WHERE world = ? AND name = ? RETURNING 1",
                        bind_whole(world), bind_text(name)) != NULL;
}

uint64_t versions_find(Database *database, WorldId world, const char *name)
{
    Row *row = DATABASE_RUN(database, "SELECT rev FROM versions WHERE world = ? AND name = ?",
                            bind_whole(world), bind_text(name));
    return row ? (uint64_t)row_whole(row, 0) : NO_REV;
}

uint32_t versions_count(Database *database, WorldId world)
{
    Row *row =
        DATABASE_RUN(database, "SELECT count(*) FROM versions WHERE world = ?", bind_whole(world));
    return row ? (uint32_t)row_whole(row, 0) : 0;
}

void versions_write(Database *database, WorldId world, Writer *out)
{
    for (Row *row = DATABASE_RUN(database,
                                 "SELECT name, rev, time_ms, author FROM versions WHERE world = ?"
                                 " ORDER BY rev DESC, time_ms DESC",
                                 bind_whole(world));
         row; row = database_next(database, row)) {
        writer_begin_object(out, NULL);
        writer_string(out, "name", row_text(row, 0));
        writer_count(out, "rev", (uint64_t)row_whole(row, 1));
        writer_count(out, "time", (uint64_t)row_whole(row, 2));
        writer_string(out, "author", row_text(row, 3));
        writer_end_object(out);
    }
}
