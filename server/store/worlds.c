#include "store/worlds.h"

static const char *const origin_names[] = {
    [ORIGIN_EXAMPLE] = "example", [ORIGIN_FILE] = "file", [ORIGIN_AUTHOR] = "author"};

static WorldId id_of(Row *row)
{
    return row ? row_whole(row, 0) : 0;
}

WorldId worlds_add(Database *database, const char *name, Origin origin, const char *text)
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

WorldId worlds_find_linked(Database *database, const char *name, const char *path, const char *text)
{
    return id_of(DATABASE_RUN(database,
                              "SELECT id FROM worlds JOIN links ON world = id"
                              " WHERE name = ?1 AND (path = ?2 OR links.text = ?3)"
                              " ORDER BY path = ?2 DESC, id DESC",
                              bind_text(name), bind_text(path), bind_text(text)));
}

WorldIds worlds_list(Database *database, bool only_authors)
{
    WorldIds worlds = {0};
    for (Row *row = DATABASE_RUN(database,
                                 "SELECT id FROM worlds AS one WHERE (NOT ? OR origin = 'author')"
                                 " AND id = (SELECT id FROM worlds WHERE name = one.name"
                                 "           ORDER BY origin = 'file', id DESC)"
                                 " ORDER BY id",
                                 bind_whole(only_authors));
         row; row = database_next(database, row)) {
        ARRAY_PUSH(&worlds, id_of(row));
    }
    return worlds;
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

void worlds_delete(Database *database, WorldId world)
{
    DATABASE_RUN(database, "DELETE FROM worlds WHERE id = ?", bind_whole(world));
}

StoredLink worlds_get_link(Database *database, WorldId world)
{
    Row *row = DATABASE_RUN(database, "SELECT path, text, conflicts FROM links WHERE world = ?",
                            bind_whole(world));
    return row ? (StoredLink){row_text(row, 0), row_text(row, 1), row_text(row, 2)}
               : (StoredLink){0};
}

void worlds_put_link(Database *database, WorldId world, StoredLink link)
{
    DATABASE_RUN(database, "REPLACE INTO links (world, path, text, conflicts) VALUES (?, ?, ?, ?)",
                 bind_whole(world), bind_text(link.path), bind_text(link.text),
                 bind_text(link.conflicts));
}
