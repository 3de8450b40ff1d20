#include "net/desk/desk.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "format/edit/equality.h"
#include "net/desk/batch.h"
#include "net/desk/catalogue.h"
#include "net/host/loader.h"
#include "net/host/mailbox.h"

// However many edits come, the simulation follows them once in a tick's time.
#define HANDOVER_EVERY_NS TICK_NS

// What other threads have left for the desk's own.
typedef struct {
    Calls calls;
    bool wants_handover;
    Handover *spent;
    uint64_t seed;
    bool has_load_ended;
    bool have_takes_changed;
    bool is_closing;
} Inbox;

struct Desk {
    uv_thread_t thread;
    DeskBell *ring;
    void *context;
    atomic_bool is_deleted;

    Mailbox mailbox; // guards this group
    Inbox inbox;
    DeskNews news;
    json_t *document;
    Manuscript manuscript;

    // The rest is the thread's own.
    Book book;
    FileLink *link;
    uint32_t thread_count;
    Loader *loader;
    Calls answered; // but not yet passed on
    uint64_t commit_ns;
    Edition *staged;
    uint64_t seed;
    bool owes_handover;
    uint64_t next_handover_ns;
};

static void publish(Desk *desk, Handover *handover, bool has_faults)
{
    Book *book = &desk->book;
    Message *file = desk->link ? link_take_push(desk->link) : NULL;
    bool has_news = book->pushes.count || desk->answered.first || file || handover || has_faults;
    json_t *document = json_incref(book->durable.document);
    Manuscript manuscript = manuscript_hold(book->durable.manuscript);

    mailbox_lock(&desk->mailbox);
    DeskNews *news = &desk->news;
    ARRAY_EACH (Message *, push, &book->pushes) {
        ARRAY_PUSH(&news->edits, *push);
    }
    news->rev = book->durable.rev;
    for (Call *call = calls_pop(&desk->answered); call; call = calls_pop(&desk->answered)) {
        calls_push(&news->calls, call);
    }
    if (file) {
        message_release(news->file);
        news->file = file;
    }
    news->handover = handover ? handover : news->handover;
    news->has_faults |= has_faults;
    news->is_deleted = desk->is_deleted;
    json_decref(desk->document);
    desk->document = document;
    manuscript_replace(&desk->manuscript, manuscript);
    mailbox_unlock(&desk->mailbox);

    book->pushes.count = 0;
    if (has_news && desk->ring) {
        desk->ring(desk->context);
    }
}

static void publish_takes(Desk *desk)
{
    Message *push = catalogue_push(&desk->book);
    mailbox_lock(&desk->mailbox);
    MEMORY_SWAP(&push, &desk->news.takes);
    mailbox_unlock(&desk->mailbox);
    message_release(push);
    desk->ring(desk->context);
}

static void answer(Desk *desk, Calls *calls)
{
    while (calls->first) {
        if (desk->is_deleted) {
            Call *call = calls_pop(calls);
            call_refuse(call, ERROR_NOT_FOUND, "the world has been deleted");
            calls_push(&desk->answered, call);
        } else {
            desk->answered = batch_answer(desk, calls, &desk->commit_ns);
        }
        publish(desk, NULL, false);
    }
}

static void on_load_done(void *context)
{
    Desk *desk = context;
    mailbox_raise(&desk->mailbox, &desk->inbox.has_load_ended);
}

static void start_load(Desk *desk)
{
    const Version *durable = &desk->book.durable;
    Manuscript whole = manuscript_revise(durable->manuscript, durable->document);
    desk->loader = loader_start(desk->book.name, manuscript_text(whole), desk->thread_count,
                                on_load_done, desk);
    manuscript_release(whole);
}

// A change of the file may have made a newer edition meanwhile.
static void end_load(Desk *desk)
{
    LoadedWorld loaded = loader_take(desk->loader);
    if (loaded.terrain && !desk->book.durable.edition) {
        book_take_edition(&desk->book, edition_from(loaded));
    } else {
        load_free(&loaded);
        publish(desk, NULL, !desk->book.durable.edition);
    }
}

static uint64_t handover_ns(const Desk *desk)
{
    const Edition *newest = desk->book.durable.edition;
    return desk->owes_handover && newest != desk->staged ? desk->next_handover_ns : MAILBOX_NEVER;
}

static void hand_over(Desk *desk)
{
    desk->owes_handover = false;
    desk->next_handover_ns = desk->staged ? uv_hrtime() + HANDOVER_EVERY_NS : 0;
    Handover *handover = handover_create(&desk->book, desk->staged, desk->seed);
    edition_release(desk->staged);
    desk->staged = edition_hold(handover->edition);
    publish(desk, handover, false);
}

static Inbox wait_for_work(Desk *desk)
{
    uint64_t link_ns = desk->link ? link_due_ns(desk->link) : MAILBOX_NEVER;
    mailbox_wait(&desk->mailbox, link_ns < handover_ns(desk) ? link_ns : handover_ns(desk));
    Inbox inbox = desk->inbox;
    desk->inbox = (Inbox){0};
    mailbox_unlock(&desk->mailbox);
    return inbox;
}

static void run(void *argument)
{
    Desk *desk = argument;
    Inbox inbox = wait_for_work(desk);
    for (; !inbox.is_closing; inbox = wait_for_work(desk)) {
        answer(desk, &inbox.calls);
        if (inbox.have_takes_changed) {
            publish_takes(desk);
        }
        handover_free(inbox.spent);
        if (inbox.wants_handover) {
            desk->owes_handover = true;
            desk->seed = inbox.seed;
        }
        if (inbox.has_load_ended) {
            end_load(desk);
        } else if (inbox.wants_handover && !desk->book.durable.edition) {
            start_load(desk);
        }
        if (handover_ns(desk) <= uv_hrtime()) {
            hand_over(desk);
        }
        if (desk->link && link_due_ns(desk->link) <= uv_hrtime()) {
            link_sync(desk->link);
            publish(desk, NULL, false);
        }
    }
    loader_release(desk->loader);
    if (desk->link) {
        link_flush(desk->link);
    }
    calls_finish_all(&inbox.calls);
    handover_free(inbox.spent);
}

Desk *desk_create(Database *database, WorldId id, uint32_t thread_count, Text *why)
{
    Desk *desk = MEMORY_NEW(Desk, 1);
    desk->thread_count = thread_count;
    mailbox_init(&desk->mailbox);
    if (!book_open(&desk->book, database, id, why)) {
        desk_free(desk);
        return NULL;
    }
    publish(desk, NULL, false);
    return desk;
}

bool desk_link(Desk *desk, WorldFile *file, Text *why)
{
    if (file->loaded.terrain &&
        equality_holds(file->manuscript.root, desk->book.durable.document)) {
        book_take_edition(&desk->book, edition_from(file->loaded));
    } else {
        load_free(&file->loaded);
    }
    file->loaded = (LoadedWorld){0};
    desk->link = file->path ? link_open(&desk->book, file->path, why) : NULL;
    if (desk->link) {
        link_sync(desk->link);
        publish(desk, NULL, false);
    }
    return desk->link || !file->path;
}

bool desk_start(Desk *desk, DeskBell *ring, void *context)
{
    desk->ring = ring;
    desk->context = context;
    return uv_thread_create(&desk->thread, run, desk) == 0;
}

void desk_stop(Desk *desk)
{
    mailbox_raise(&desk->mailbox, &desk->inbox.is_closing);
    uv_thread_join(&desk->thread);
}

void desk_free(Desk *desk)
{
    calls_finish_all(&desk->news.calls);
    messages_release(&desk->news.edits);
    message_release(desk->news.file);
    message_release(desk->news.takes);
    handover_free(desk->news.handover);
    handover_free(desk->inbox.spent);
    json_decref(desk->document);
    manuscript_release(desk->manuscript);
    edition_release(desk->staged);
    link_close(desk->link);
    book_close(&desk->book);
    mailbox_free(&desk->mailbox);
    free(desk);
}

void desk_post(Desk *desk, Call *call)
{
    mailbox_lock(&desk->mailbox);
    calls_push(&desk->inbox.calls, call);
    mailbox_send(&desk->mailbox);
}

void desk_await_handover(Desk *desk, Handover *spent, uint64_t seed)
{
    mailbox_lock(&desk->mailbox);
    desk->inbox.wants_handover = true;
    desk->inbox.spent = spent;
    desk->inbox.seed = seed;
    mailbox_send(&desk->mailbox);
}

DeskNews desk_take_news(Desk *desk)
{
    mailbox_lock(&desk->mailbox);
    DeskNews news = desk->news;
    desk->news = (DeskNews){.rev = news.rev};
    mailbox_unlock(&desk->mailbox);
    return news;
}

const char *desk_name(const Desk *desk)
{
    return desk->book.name;
}

WorldId desk_world(const Desk *desk)
{
    return desk->book.id;
}

Database *desk_database(const Desk *desk)
{
    return desk->book.database;
}

void desk_note_takes(Desk *desk)
{
    mailbox_raise(&desk->mailbox, &desk->inbox.have_takes_changed);
}

bool desk_is_deleted(const Desk *desk)
{
    return desk->is_deleted;
}

json_t *desk_document(Desk *desk, Manuscript *manuscript)
{
    mailbox_lock(&desk->mailbox);
    json_t *document = json_incref(desk->document);
    *manuscript = manuscript_hold(desk->manuscript);
    mailbox_unlock(&desk->mailbox);
    return document;
}

Book *desk_book(Desk *desk)
{
    return &desk->book;
}

FileLink *desk_file_link(Desk *desk)
{
    return desk->link;
}

void desk_note_deleted(Desk *desk)
{
    desk->is_deleted = true;
}
