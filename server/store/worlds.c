#include "store/worlds.h"

static const char *const origin_names[] = {
    [ORIGIN_EXAMPLE] = "example", [ORIGIN_FILE] = "file", [ORIGIN_AUTHOR] = "author"};

static WorldId id_of(Row *row)
{
    return row ? row_whole(row, 0) : 0;
}

WorldId worlds_add(Database *database, const char *name, WorldOrigin origin, const char *text)
{
    return id_of(DATABASE_RUN(database,
                              "INSERT INTO worlds (name, origin, text_rev, text)"
                              " SELECT ?1, ?2, 0, ?3 WHERE ?2 = 'file' OR NOT EXISTS"
                              " (SELECT 1 FROM worlds WHERE name = ?1 AND origin != 'file')"
                              " RETURNING id",
                              bind_text(name), bind_text(origin_names[origin]), bind_text(text)));
}

void worlds_stock_example(Database *database, const char *name, const char *text)
{
    if (!DATABASE_RUN(database, "SELECT 1 FROM worlds WHERE name = ?", bind_text(name))) {
        worlds_add(database, name, ORIGIN_EXAMPLE, text);
    }
    DATABASE_RUN(database,
                 "UPDATE worlds SET text = ?2 WHERE name = ?1 AND origin = 'example' AND text != ?2"
                 " AND NOT EXISTS (SELECT 1 FROM revisions WHERE world = id)",
                 bind_text(name), bind_text(text));
}

static WorldIds ids_from(Database *database, Row *row)
{
    WorldIds worlds = {0};
    for (; row; row = database_next(database, row)) {
        ARRAY_PUSH(&worlds, id_of(row));
    }
    return worlds;
}

WorldId worlds_find_linked(Database *database, const char *name, const char *path)
{
    return id_of(DATABASE_RUN(database,
                              "SELECT id FROM worlds JOIN links ON world = id"
                              " WHERE name = ? AND path = ? ORDER BY id DESC",
                              bind_text(name), bind_text(path)));
}

WorldIds worlds_find_alike(Database *database, const char *name, StoredLink link)
{
    Row *row = DATABASE_RUN(database,
                            "SELECT id FROM worlds JOIN links ON world = id"
                            " WHERE name = ? AND modified_ns = ? AND links.text = ?"
                            " ORDER BY id DESC",
                            bind_text(name), bind_whole(link.modified_ns), bind_text(link.text));
    return ids_from(database, row);
}

WorldIds worlds_list(Database *database, bool only_authors)
{
    Row *row = DATABASE_RUN(database,
                            "SELECT id FROM worlds AS one WHERE (NOT ? OR origin = 'author')"
                            " AND id = (SELECT id FROM worlds WHERE name = one.name"
                            "           ORDER BY origin = 'file', id DESC)"
                            " ORDER BY id",
                            bind_whole(only_authors));
    return ids_from(database, row);
}

StoredWorld worlds_get(Database *database, WorldId world)
{
    Row *row = DATABASE_RUN(database, "SELECT name, text, text_rev FROM worlds WHERE id = ?",
                            bind_whole(world));
    return row ? (StoredWorld){row_text(row, 0), row_text(row, 1), (uint64_t)row_whole(row, 2)}
               : (StoredWorld){0};
}

void worlds_put_text(Database *database, WorldId world, const char *text, uint64_t rev)
{
    DATABASE_RUN(database, "UPDATE worlds SET text = ?, text_rev = ? WHERE id = ?", bind_text(text),
                 bind_whole((int64_t)rev), bind_whole(world));
}

void worlds_keep_text(Database *database, WorldId world, uint64_t until_rev)
{
    DATABASE_RUN(database,
                 "INSERT OR IGNORE INTO old_texts (world, until_rev, text)"
                 " SELECT id, ?, text FROM worlds WHERE id = ?",
                 bind_whole((int64_t)until_rev), bind_whole(world));
}

const char *worlds_get_old_text(Database *database, WorldId world, uint64_t rev)
{
    Row *row = DATABASE_RUN(database,
                            "SELECT text FROM old_texts WHERE world = ? AND until_rev > ?"
                            " ORDER BY until_rev LIMIT 1",
                            bind_whole(world), bind_whole((int64_t)rev));
    return row ? row_text(row, 0) : NULL;
}

void worlds_delete(Database *database, WorldId world)
{
    DATABASE_RUN(database, "DELETE FROM worlds WHERE id = ?", bind_whole(world));
}

StoredLink worlds_get_link(Database *database, WorldId world)
{
    Row *row = DATABASE_RUN(
        database, "SELECT path, text, conflicts, lineage, modified_ns FROM links WHERE world = ?",
        bind_whole(world));
    return row ? (StoredLink){row_text(row, 0), row_text(row, 1), row_text(row, 2),
                              row_text(row, 3), row_whole(row, 4)}
               : (StoredLink){0};
}

void worlds_put_link(Database *database, WorldId world, StoredLink link)
{
    DATABASE_RUN(database,
                 "REPLACE INTO links (world, path, text, conflicts, lineage, modified_ns)"
                 " VALUES (?, ?, ?, ?, ?, ?)",
                 bind_whole(world), bind_text(link.path), bind_text(link.text),
                 bind_text(link.conflicts), bind_text(link.lineage), bind_whole(link.modified_ns));
}

void worlds_move_link(Database *database, WorldId world, const char *path)
{
    DATABASE_RUN(database, "UPDATE links SET path = ? WHERE world = ?", bind_text(path),
                 bind_whole(world));
}
