#include "net/desk/proposal.h"

#include "format/edit/change.h"
#include "format/edit/equality.h"
#include "net/client/op.h"

#include <inttypes.h>

// Of what the request asks for, so that a key cannot be used for two things.
static uint64_t digest_of(const Call *call)
{
    json_t *wish = json_copy(call->body);
    for (const char *const *field = WORDS("id", "t", "key", "base"); *field; field++) {
        json_object_del(wish, *field);
    }
    uint64_t digest = equality_hash(wish);
    json_decref(wish);
    return digest;
}

bool proposal_knows_rev(const Book *book, Call *call)
{
    uint64_t rev = call->arguments.rev;
    if (rev != NO_REV && rev > book->draft.rev) {
        call_refuse(call, ERROR_NOT_FOUND, "there is no revision %" PRIu64 "; the last is %" PRIu64,
                    rev, book->draft.rev);
    }
    return !call->is_refused;
}

bool proposal_is_new(Book *book, Call *call)
{
    database_begin(book->database, DATABASE_READING);
    Revision known = call->arguments.key ? book_find_key(book, call->arguments.key) : (Revision){0};
    if (!call_commit(call, book->database)) {
        return false;
    }
    if (known.rev == 0) {
        return proposal_knows_rev(book, call);
    }
    if (known.digest == digest_of(call)) {
        writer_count(call_accept(call), "rev", known.rev);
    } else {
        call_refuse(call, ERROR_CONFLICT,
                    "this key made revision %" PRIu64 " with another edit; give each its own key",
                    known.rev);
    }
    return false;
}

bool proposal_make(Book *book, Call *call, json_t *changes, uint64_t of_rev, Manuscript source)
{
    Revision revision = {
        .author = call->client->identity.name,
        .kind = call->op->name,
        .of_rev = of_rev,
        .key = call->arguments.key,
        .digest = digest_of(call),
        .owner = call->client->undo_owner,
        .changes = changes,
    };
    Faults faults = {0};
    bool is_sound = book_propose(book, revision, &faults) &&
                    (call->op->is_batched || book_build(book, &faults));
    if (source.root) {
        manuscript_locate(source, "text", &faults);
    }
    if (is_sound) {
        Writer *reply = call_accept(call);
        writer_count(reply, "rev", book->draft.rev);
        if (faults.list.count > 0) {
            call_write_faults(reply, "warnings", &faults, true);
        }
    } else {
        call_refuse_for_faults(call, ERROR_INVALID, &faults);
    }
    faults_free(&faults);
    return is_sound;
}

bool proposal_make_whole(Book *book, Call *call, json_t *document, uint64_t of_rev,
                         Manuscript source)
{
    json_t *changes = document ? changes_between(book->draft.document, document) : NULL;
    bool is_sound = changes && proposal_make(book, call, changes, of_rev, source);
    json_decref(changes);
    json_decref(document);
    return is_sound;
}

json_t *proposal_rewind(Book *book, Call *call, json_t *later, uint64_t from, uint64_t to)
{
    database_begin(book->database, DATABASE_READING);
    json_t *document = history_rewind(book->database, book->id, json_incref(later), from, to);
    if (!call_commit(call, book->database)) {
        json_decref(document);
        return NULL;
    }
    return document;
}
