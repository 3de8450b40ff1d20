#include "store/schema.h"
#include "store/take_notes.h"

#include <criterion/criterion.h>
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

enum {
    VERSION_BEFORE_TAKES = 3,
    PIECE_COUNT = 3,
    OLD_WORLD = 1,
};

static char folder[] = "/tmp/walkon-test-XXXXXX";
static char path[sizeof folder + sizeof "/walkon.db-wal"];
static Database *database;
static Text why;

static void run_script(sqlite3 *connection, const char *sql)
{
    cr_assert_eq(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK, "%s", sql);
}

// Every test starts from a database that an earlier Walkon has left.
static void set_up(void)
{
    cr_assert(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/walkon.db", folder);
    sqlite3 *old = NULL;
    cr_assert_eq(sqlite3_open(path, &old), SQLITE_OK);
    run_script(old, "BEGIN");
    for (int step = 0; step < VERSION_BEFORE_TAKES; step++) {
        run_script(old, schema_steps[step]);
    }
    run_script(old, "INSERT INTO worlds VALUES (1, 'yard', 'author', 0, '{}');"
                    "PRAGMA user_version = 3; COMMIT");
    sqlite3_close(old);
    database = database_open(folder, &why);
    cr_assert(database, "%s", text_string(&why));
    database_begin(database, DATABASE_WRITING);
}

static void commit(void)
{
    cr_assert_eq(database_end(database, &why), STORE_OK, "%s", text_string(&why));
}

static void tear_down(void)
{
    commit();
    database_close(database);
    static const char *const endings[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        snprintf(path, sizeof path, "%s/walkon.db%s", folder, endings[i]);
        unlink(path);
    }
    rmdir(folder);
}

TestSuite(takes, .init = set_up, .fini = tear_down);

static const Text piece = {"a\0b", .count = 3};

static TakeId begin_take(WorldId world)
{
    TakeId take = takes_begin(database, world);
    for (uint32_t number = 0; number < PIECE_COUNT; number++) {
        cr_assert(takes_add_piece(database, take, number, &piece));
    }
    return take;
}

static TakeId add_take(WorldId world, const char *name)
{
    StoredTake take = {begin_take(world), .name = name, .author = "Ann"};
    takes_finish(database, &take);
    take_notes_add_comment(database, take.id, &(TakeComment){.text = "Late", .author = "Bob"});
    take_notes_hide(database, take.id, "extra_1", true);
    return take.id;
}

static void purge_and_expect_takes(int64_t count)
{
    commit();
    takes_purge(database);
    database_begin(database, DATABASE_WRITING);
    Row *row = database_run(database,
                            "SELECT (SELECT count(*) FROM takes),"
                            " (SELECT count(*) FROM take_comments),"
                            " (SELECT count(*) FROM take_hidden),"
                            " (SELECT count(*) FROM take_pieces)",
                            NULL, 0);
    const int64_t expected[] = {count, count, count, count * PIECE_COUNT};
    for (int column = 0; column < (int)COUNT_OF(expected); column++) {
        cr_assert_eq(row_whole(row, column), expected[column], "column %d", column);
    }
}

Test(takes, a_database_from_before_takes_keeps_its_worlds_and_takes_them)
{
    cr_assert_str_eq(worlds_get(database, OLD_WORLD).text, "{}");
    TakeId take = add_take(OLD_WORLD, "Wide");
    cr_assert_str_eq(takes_get(database, OLD_WORLD, take).world, "yard");
    Bytes last = takes_get_piece(database, take, PIECE_COUNT - 1);
    cr_assert(last.size == piece.count && memcmp(last.start, piece.items, last.size) == 0);
}

Test(takes, deleting_a_world_erases_all_of_its_takes_and_no_others)
{
    WorldId other = worlds_add(database, "green", ORIGIN_AUTHOR, "{}");
    TakeId kept = add_take(other, "Wide");
    add_take(OLD_WORLD, "Wide");
    TakeId unfinished = begin_take(OLD_WORLD);
    worlds_delete(database, OLD_WORLD);
    cr_assert_not(takes_add_piece(database, unfinished, PIECE_COUNT, &piece));
    purge_and_expect_takes(1);
    cr_assert_eq(takes_find(database, other, "Wide"), kept);
}

Test(takes, what_a_crash_has_left_is_never_found_and_is_erased)
{
    TakeId kept = add_take(OLD_WORLD, "Wide");
    add_take(OLD_WORLD, NULL);
    TakeId unfinished = begin_take(OLD_WORLD);
    cr_assert_eq(takes_get(database, OLD_WORLD, unfinished).id, 0);
    takes_discard_leftovers(database);
    purge_and_expect_takes(1);
    cr_assert_eq(takes_find(database, OLD_WORLD, "Wide"), kept);
    cr_assert_gt(add_take(OLD_WORLD, NULL), unfinished);
}
