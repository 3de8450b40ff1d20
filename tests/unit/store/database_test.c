#include "store/database.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    THREAD_COUNT = 4,
    ROWS_PER_THREAD = 10,
    SMALL_FILE_BYTES = 1000000,
};

static char folder[] = "/tmp/walkon-test-XXXXXX";
static char path[sizeof folder + sizeof "/walkon.db"];
static Database *database;
static Text why;

static void set_up(void)
{
    cr_assert(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/walkon.db", folder);
    database = database_open(folder, &why);
    cr_assert(database, "%s", text_string(&why));
    database_begin(database, DATABASE_WRITING);
    database_run(database, "CREATE TABLE notes (text TEXT NOT NULL)", NULL, 0);
    cr_assert_eq(database_end(database, &why), STORE_OK);
}

static void tear_down(void)
{
    database_close(database);
    ARRAY_FREE(&why);
    unlink(path);
    rmdir(folder);
}

TestSuite(database, .init = set_up, .fini = tear_down);

static StoreStatus add_notes(Database *into, const char *first, const char *second)
{
    static const char insert[] = "INSERT INTO notes VALUES (?)";
    database_begin(into, DATABASE_WRITING);
    DATABASE_RUN(into, insert, bind_text(first));
    DATABASE_RUN(into, insert, bind_text(second));
    return database_end(into, &why);
}

static int count_notes(void)
{
    int count = 0;
    database_begin(database, DATABASE_READING);
    for (Row *row = database_run(database, "SELECT text FROM notes", NULL, 0); row;
         row = database_next(database, row)) {
        count += row_text(row, 0) != NULL;
    }
    cr_assert_eq(database_end(database, &why), STORE_OK);
    return count;
}

Test(database, is_for_its_owner_alone)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    cr_assert_eq(status.st_mode & (S_IRWXG | S_IRWXO), 0);
}

Test(database, undoes_the_whole_of_a_failed_transaction)
{
    cr_assert_eq(add_notes(database, "one", NULL), STORE_FAILED);
    cr_assert(strstr(text_string(&why), "NOT NULL"));
    cr_assert_eq(add_notes(database, "one", "two"), STORE_OK);
    cr_assert_eq(count_notes(), 2);
}

Test(database, tells_a_full_disk_apart_and_carries_on)
{
    static char large[2 * SMALL_FILE_BYTES];
    memset(large, 'x', sizeof large - 1);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){SMALL_FILE_BYTES, SMALL_FILE_BYTES});
    cr_assert_eq(add_notes(database, "one", large), STORE_FULL, "%s", text_string(&why));
    cr_assert_eq(count_notes(), 0);
    cr_assert_eq(add_notes(database, "one", "two"), STORE_OK);
}

static void *add_many(void *into)
{
    for (int i = 0; i < ROWS_PER_THREAD; i += 2) {
        add_notes(into, "one", "two");
    }
    return NULL;
}

Test(database, takes_writers_in_turn_on_one_connection_or_several)
{
    Database *other = database_open(folder, &why);
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_create(&threads[i], NULL, add_many, i % 2 ? other : database);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
    }
    database_close(other);
    cr_assert_eq(count_notes(), THREAD_COUNT * ROWS_PER_THREAD);
}

Test(database, refuses_a_newer_schema)
{
    database_begin(database, DATABASE_WRITING);
    database_run(database, "PRAGMA user_version = 999", NULL, 0);
    cr_assert_eq(database_end(database, &why), STORE_OK);
    cr_assert_null(database_open(folder, &why));
    cr_assert(strstr(text_string(&why), "newer Walkon"), "%s", text_string(&why));
}
