#include "net/desk/catalogue.h"

#include "base/memory.h"
#include "net/host/bounds.h"
#include "store/take_notes.h"
#include "store/take_stream.h"

#include <inttypes.h>

// Changes the take, or refuses the call.
typedef void Change(const Book *book, const StoredTake *take, Call *call);

bool catalogue_admits(Database *database, WorldId world, const StoredTake *take, const char *name,
                      ErrorCode *code, Text *why)
{
    TakeId namesake = takes_find(database, world, name);
    if (namesake && namesake != take->id) {
        *code = ERROR_CONFLICT;
        text_printf(why, "a take is named '%s' already; choose another name", name);
        return false;
    }
    if (name && !take->name && takes_count_named(database, world) >= LIMIT_TAKES) {
        *code = ERROR_LIMIT;
        text_printf(why, "there are %d takes, which is the limit; delete some", LIMIT_TAKES);
        return false;
    }
    return true;
}

static void write_entry(void *context, const StoredTake *take)
{
    writer_begin_object(context, NULL);
    takes_write_summary(context, take);
    writer_end_object(context);
}

static void write_list(const Book *book, Writer *out)
{
    writer_begin_list(out, "takes");
    takes_visit(book->database, book->id, write_entry, out);
    writer_end_list(out);
}

Message *catalogue_push(const Book *book)
{
    Writer push = {0};
    Text why = {0};
    message_begin_push(&push, "takes");
    database_begin(book->database, DATABASE_READING);
    write_list(book, &push);
    bool is_read = database_end(book->database, &why) == STORE_OK;
    Message *message = is_read ? message_end_push(&push) : NULL;
    writer_free(&push);
    ARRAY_FREE(&why);
    return message;
}

// Whatever was answered inside the transaction counts only if that succeeds.
static bool commit(const Book *book, Call *call)
{
    Writer reply = call->reply;
    call->reply = (Writer){0};
    if (call_commit(call, book->database)) {
        MEMORY_SWAP(&reply, &call->reply);
    }
    writer_free(&reply);
    return !call->is_refused;
}

void catalogue_list(Desk *desk, Call *call)
{
    const Book *book = desk_book(desk);
    database_begin(book->database, DATABASE_READING);
    write_list(book, call_accept(call));
    commit(book, call);
}

static StoredTake find_take(const Book *book, Call *call)
{
    StoredTake take = takes_get(book->database, book->id, call->arguments.takes.take);
    if (!take.id) {
        call_refuse(call, ERROR_NOT_FOUND, "there is no take %" PRId64 "; 'takes' lists them",
                    call->arguments.takes.take);
    }
    return take;
}

static void answer_with_take(const Book *book, Call *call)
{
    StoredTake take = find_take(book, call);
    if (take.id) {
        Writer *reply = call_accept(call);
        takes_write_summary(reply, &take);
        take_notes_write_comments(book->database, take.id, reply, "comments");
        take_notes_write_hidden(book->database, take.id, reply, "hidden");
    }
}

void catalogue_get(Desk *desk, Call *call)
{
    const Book *book = desk_book(desk);
    database_begin(book->database, DATABASE_READING);
    answer_with_take(book, call);
    commit(book, call);
}

static bool change_take(Desk *desk, Call *call, Change *change)
{
    const Book *book = desk_book(desk);
    database_begin(book->database, DATABASE_WRITING);
    StoredTake take = find_take(book, call);
    if (take.id) {
        change(book, &take, call);
    }
    if (!call->is_refused) {
        takes_count_edition(book->database, take.id);
        answer_with_take(book, call);
    }
    if (commit(book, call)) {
        desk_note_takes(desk);
    }
    return !call->is_refused;
}

static void rename_take(const Book *book, const StoredTake *take, Call *call)
{
    ErrorCode code = ERROR_CONFLICT;
    Text why = {0};
    if (catalogue_admits(book->database, book->id, take, call->arguments.takes.name, &code, &why)) {
        takes_rename(book->database, take->id, call->arguments.takes.name);
    } else {
        call_refuse(call, code, "%s", why.items);
    }
    ARRAY_FREE(&why);
}

void catalogue_rename(Desk *desk, Call *call)
{
    change_take(desk, call, rename_take);
}

void catalogue_delete(Desk *desk, Call *call)
{
    const Book *book = desk_book(desk);
    database_begin(book->database, DATABASE_WRITING);
    if (find_take(book, call).id) {
        takes_discard(book->database, call->arguments.takes.take);
        call_accept(call);
    }
    if (commit(book, call)) {
        takes_purge(book->database);
        desk_note_takes(desk);
    }
}

static void refuse_unknown_comment(Call *call)
{
    call_refuse(call, ERROR_NOT_FOUND,
                "the take has no comment %" PRId64 "; it may have been deleted",
                call->arguments.takes.comment);
}

static void put_comment(const Book *book, const StoredTake *take, Call *call)
{
    TakeArguments *wanted = &call->arguments.takes;
    TakeComment comment = {wanted->comment, wanted->tick, wanted->text, call->client->identity.name,
                           book_time_ms()};
    if (comment.tick != NONE &&
        (comment.tick < take->ticks.first || comment.tick > take->ticks.last)) {
        call_refuse(call, ERROR_BAD_REQUEST, "tick %u is outside the take, which is from %u to %u",
                    comment.tick, take->ticks.first, take->ticks.last);
    } else if (comment.id) {
        if (!take_notes_change_comment(book->database, take->id, &comment)) {
            refuse_unknown_comment(call);
        }
    } else if (take->comment_count >= LIMIT_TAKE_COMMENTS) {
        call_refuse(call, ERROR_LIMIT, "the take has %d comments, which is the limit; delete some",
                    LIMIT_TAKE_COMMENTS);
    } else {
        wanted->comment = take_notes_add_comment(book->database, take->id, &comment);
    }
}

void catalogue_comment(Desk *desk, Call *call)
{
    if (change_take(desk, call, put_comment)) {
        writer_count(&call->reply, "comment", (uint64_t)call->arguments.takes.comment);
    }
}

static void delete_comment(const Book *book, const StoredTake *take, Call *call)
{
    if (!take_notes_delete_comment(book->database, take->id, call->arguments.takes.comment)) {
        refuse_unknown_comment(call);
    }
}

void catalogue_delete_comment(Desk *desk, Call *call)
{
    change_take(desk, call, delete_comment);
}

// The world may have had other actors then, so it is the take that is asked.
static bool has_actor(const Book *book, Call *call)
{
    TakeStream stream = {book->database, book->id, call->arguments.takes.take};
    TakeRoster roster = {0};
    Text why = {0};
    if (!take_stream_open(&stream, &why) ||
        !take_stream_seek_actor(&stream, call->arguments.name, &roster, &why)) {
        call_refuse(call, stream.is_missing ? ERROR_NOT_FOUND : ERROR_STORAGE, "%s", why.items);
    } else if (names_find(&roster.actors, call->arguments.name) == NONE) {
        call_refuse_unknown(call, "actor", &roster.actors);
    }
    ARRAY_FREE(&why);
    roster_free(&roster);
    take_stream_free(&stream);
    return !call->is_refused;
}

static void hide_actor(const Book *book, const StoredTake *take, Call *call)
{
    bool is_hidden = call->arguments.takes.is_hidden;
    if (is_hidden && take->hidden_count >= LIMIT_TAKE_HIDDEN) {
        call_refuse(call, ERROR_LIMIT, "the take hides %d actors, which is the limit; show some",
                    LIMIT_TAKE_HIDDEN);
    } else {
        take_notes_hide(book->database, take->id, call->arguments.name, is_hidden);
    }
}

void catalogue_hide(Desk *desk, Call *call)
{
    if (has_actor(desk_book(desk), call)) {
        change_take(desk, call, hide_actor);
    }
}
