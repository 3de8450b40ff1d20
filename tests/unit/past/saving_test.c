// The limit on a stored take. Recording so much would take minutes, so a short take is told that it
// has stored pieces before.
#include "net/takes/saving.h"

#include <criterion/criterion.h>
#include <sched.h>
#include <unistd.h>

enum {
    STATED_LIMIT_BYTES = 256 << 20
};

static char folder[] = "/tmp/walkon-test-XXXXXX";
static Database *database;
static Desk *desk;
static LoadedWorld world;

static void set_up(void)
{
    static const char text[] = "{\"walkon\": 1, \"ground\": {\"size\": [9, 9]}}";
    Text why = {0};
    cr_assert(mkdtemp(folder) && load_world("yard", text, strlen(text), 1, &world));
    database = database_open(folder, &why);
    cr_assert(database, "%s", text_string(&why));
    database_begin(database, DATABASE_WRITING);
    WorldId id = worlds_add(database, "yard", ORIGIN_AUTHOR, text);
    cr_assert_eq(database_end(database, &why), STORE_OK);
    desk = desk_create(database, id, 1, &why);
    cr_assert(desk, "%s", text_string(&why));
}

static void tear_down(void)
{
    desk_free(desk);
    database_close(database);
    load_free(&world);
    char path[sizeof folder + sizeof "/walkon.db"];
    (void)snprintf(path, sizeof path, "%s/walkon.db", folder);
    unlink(path);
    rmdir(folder);
}

static void record_one_moment(Job *job, void *saving)
{
    Sim *sim = load_create_sim(&world, 1);
    Marks marks = {0};
    if (saving_begin(saving, job) && saving_add(saving, job, sim)) {
        saving_finish(saving, job, &(TakeFacts){.marks = &marks});
    }
    saving_end(saving);
    sim_free(sim);
}

static void free_saving(void *saving)
{
    saving_free(saving);
}

typedef struct {
    uint64_t size; // of the take that is stored, or 0
    Text push;     // that ends the job
} Ending;

static Ending save_after(uint64_t earlier_bytes)
{
    Mailbox mailbox;
    Client client = {0};
    mailbox_init(&mailbox);
    outbox_init(&client.outbox);
    Call *call = call_create(&client);
    Saving saving = saving_prepare(desk, call);
    saving.size = earlier_bytes;
    Jobs jobs = {{&mailbox, &(bool){false}}};
    jobs_start(&jobs, call, (JobKind){record_one_moment, .free_task = free_saving}, &saving);
    while (jobs.list.count > 0) {
        sched_yield();
        jobs_attend(&jobs, NULL);
    }

    Ending ending = {0};
    Message *push = outbox_take(&client.outbox);
    text_append(&ending.push, (const char *)message_payload(push), push->size);
    database_begin(database, DATABASE_READING);
    ending.size = takes_get(database, 0, saving.take).size;
    cr_assert_eq(takes_get_piece(database, saving.take, 0).size > 0, ending.size > 0);
    cr_assert_eq(database_end(database, &(Text){0}), STORE_OK);

    message_release(push);
    jobs_free(&jobs);
    call_free(call);
    outbox_free(&client.outbox);
    mailbox_free(&mailbox);
    return ending;
}

Test(saving, a_take_holds_256_mib_and_not_a_byte_more, .init = set_up, .fini = tear_down)
{
    Ending alone = save_after(0);
    Ending full = save_after(STATED_LIMIT_BYTES - alone.size);
    cr_expect_eq(full.size, STATED_LIMIT_BYTES, "%s", full.push.items);

    Ending over = save_after(STATED_LIMIT_BYTES - alone.size + 1);
    cr_expect_eq(over.size, 0);
    cr_expect(strstr(over.push.items, "\"code\":\"limit\"") && strstr(over.push.items, " 256 MiB"),
              "%s", over.push.items);
    ARRAY_FREE(&alone.push);
    ARRAY_FREE(&full.push);
    ARRAY_FREE(&over.push);
}
