#include "net/desk/consulting.h"

#include "format/edit/namesake.h"
#include "net/desk/proposal.h"
#include "net/host/bounds.h"

// Ends the transaction in which the list was written, and answers with it.
static void answer_with_list(Book *book, Call *call, const char *key, Writer *list)
{
    writer_end_list(list);
    if (call_commit(call, book->database)) {
        Writer *reply = call_accept(call);
        writer_count(reply, "rev", book->durable.rev);
        writer_raw(reply, key, list->text.items);
    }
    writer_free(list);
}

static Writer begin_list(Book *book)
{
    Writer list = {0};
    writer_begin_list(&list, NULL);
    database_begin(book->database, DATABASE_READING);
    return list;
}

// False if they are too many, so that the whole document is the better answer.
static bool answer_with_edits(Book *book, Call *call)
{
    uint64_t since = call->arguments.rev;
    uint64_t rev = book->durable.rev;
    if (since > rev || rev - since > LIMIT_LISTED_REVISIONS) {
        return false;
    }
    Writer list = begin_list(book);
    bool is_whole = since == rev || history_write(book->database, book->id, since + 1, rev,
                                                  LIMIT_LISTED_BYTES, &list);
    answer_with_list(book, call, "edits", &list);
    if (!is_whole && !call->is_refused) {
        call_withdraw_reply(call);
    }
    return is_whole || call->is_refused;
}

void consulting_document(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!answer_with_edits(book, call)) {
        Writer *reply = call_accept(call);
        writer_count(reply, "rev", book->durable.rev);
        writer_json(reply, "document", book->durable.document);
    }
}

void consulting_download(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    const Version *durable = &book->durable;
    if (!proposal_knows_rev(book, call)) {
        return;
    }
    uint64_t rev = call->arguments.rev == NO_REV ? durable->rev : call->arguments.rev;
    json_t *document = proposal_rewind(book, call, durable->document, durable->rev, rev);
    if (document) {
        Manuscript whole = book_lay_out_as_at(book, rev, document);
        whole = whole.root ? whole : manuscript_revise(durable->manuscript, document);
        Writer *reply = call_accept(call);
        writer_count(reply, "rev", rev);
        writer_string(reply, "text", manuscript_text(whole));
        manuscript_release(whole);
    }
    json_decref(document);
}

void consulting_uses(Desk *desk, Call *call)
{
    const Version *durable = &desk_book(desk)->durable;
    Namesake namesake;
    Faults faults = {0};
    if (namesake_open(&namesake, durable->document, call->arguments.path, &faults)) {
        json_t *uses = namesake_list_uses(&namesake);
        Writer *reply = call_accept(call);
        writer_count(reply, "rev", durable->rev);
        writer_json(reply, "uses", uses);
        json_decref(uses);
    } else {
        call_refuse_for_faults(call, ERROR_NOT_FOUND, &faults);
    }
    faults_free(&faults);
    namesake_close(&namesake);
}

void consulting_history(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    uint64_t end =
        call->arguments.rev <= book->durable.rev ? call->arguments.rev : book->durable.rev + 1;
    Writer list = begin_list(book);
    if (end > 1) {
        uint64_t oldest = end > call->arguments.count ? end - call->arguments.count : 1;
        history_write(book->database, book->id, end - 1, oldest, LIMIT_LISTED_BYTES, &list);
    }
    answer_with_list(book, call, "edits", &list);
}

void consulting_versions(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    Writer list = begin_list(book);
    versions_write(book->database, book->id, &list);
    answer_with_list(book, call, "versions", &list);
}

void consulting_save_version(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    const char *name = call->arguments.name;
    if (!proposal_knows_rev(book, call)) {
        return;
    }
    Revision mark = {call->arguments.rev == NO_REV ? book->durable.rev : call->arguments.rev,
                     book_time_ms(), call->client->identity.name};
    database_begin(book->database, DATABASE_WRITING);
    bool has_room = versions_count(book->database, book->id) < LIMIT_VERSIONS;
    bool is_added = has_room && versions_add(book->database, book->id, name, &mark);
    if (!call_commit(call, book->database)) {
        return;
    }
    if (is_added) {
        writer_count(call_accept(call), "rev", mark.rev);
    } else if (has_room) {
        call_refuse(call, ERROR_CONFLICT, "a version is named '%s' already; choose another name",
                    name);
    } else {
        call_refuse(call, ERROR_LIMIT, "there are %d versions, which is the limit; delete some",
                    LIMIT_VERSIONS);
    }
}

void consulting_delete_version(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    database_begin(book->database, DATABASE_WRITING);
    bool is_found = versions_delete(book->database, book->id, call->arguments.name);
    if (!call_commit(call, book->database)) {
        return;
    }
    if (is_found) {
        call_accept(call);
    } else {
        call_refuse(call, ERROR_NOT_FOUND, "unknown version '%s'; 'versions' lists them",
                    call->arguments.name);
    }
}

void consulting_resolve(Desk *desk, Call *call)
{
    FileLink *link = desk_file_link(desk);
    Text why = {0};
    if (!link || !link_has_conflict(link, call->arguments.path)) {
        call_refuse(call, ERROR_NOT_FOUND, "there is no conflict at '%s'", call->arguments.path);
    } else if (link_resolve(link, call->arguments.path, &why)) {
        call_accept(call);
    } else {
        call_refuse(call, ERROR_STORAGE, "nothing was changed: %s", why.items);
    }
    ARRAY_FREE(&why);
}
