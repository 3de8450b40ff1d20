#include "net/desk/revising.h"

#include "format/edit/patch.h"
#include "format/edit/rename.h"
#include "net/desk/proposal.h"
#include "net/host/bounds.h"

// What the patch's author had not seen, if that can matter.
static json_t *read_unseen(Book *book, Call *call)
{
    uint64_t base = call->arguments.rev;
    if (base >= book->draft.rev || !patch_has_index(call->arguments.patch)) {
        return NULL;
    }
    if (book->draft.rev - base > LIMIT_REBASED_REVISIONS) {
        call_refuse(call, ERROR_CONFLICT,
                    "'base' is over %d revisions old; catch up, and edit again",
                    LIMIT_REBASED_REVISIONS);
        return NULL;
    }
    database_begin(book->database, DATABASE_READING);
    json_t *unseen = book_changes_since(book, base);
    call_commit(call, book->database);
    return unseen;
}

// The patched document; or NULL, and the call is refused.
static json_t *apply_patch(Book *book, Call *call, json_t *changes)
{
    json_t *unseen = read_unseen(book, call);
    json_t *document = NULL;
    Faults faults = {0};
    if (!call->is_refused) {
        document =
            patch_apply(book->draft.document, call->arguments.patch, unseen, changes, &faults);
    }
    if (faults.error_count > 0) {
        call_refuse_for_faults(call, ERROR_CONFLICT, &faults);
    }
    faults_free(&faults);
    json_decref(unseen);
    return document;
}

void revising_edit(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    json_t *changes = json_array();
    json_t *document = proposal_is_new(book, call) ? apply_patch(book, call, changes) : NULL;
    if (document) {
        proposal_make(book, call, changes, NO_REV, (Manuscript){0});
    }
    json_decref(document);
    json_decref(changes);
}

void revising_rename(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!proposal_is_new(book, call)) {
        return;
    }
    json_t *renamings = json_array();
    Faults faults = {0};
    json_t *document = rename_in_world(book->draft.document, call->arguments.path,
                                       call->arguments.name, renamings, &faults);
    if (!document) {
        call_refuse_for_faults(
            call, faults_are_unknown_names(&faults) ? ERROR_NOT_FOUND : ERROR_CONFLICT, &faults);
    } else if (proposal_make_whole(book, call, document, NO_REV, (Manuscript){0})) {
        json_array_extend(book->draft.renamings, renamings);
        // Laid out at once, the entry is known for the same, and keeps its place and comments.
        book_restyle(book, manuscript_hold(book->draft.manuscript));
    }
    faults_free(&faults);
    json_decref(renamings);
}

void revising_check(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    const char *text = call->arguments.text;
    Faults faults = {0};
    Manuscript source = {0};
    json_t *changes = json_array();
    if (text) {
        source = manuscript_read("text", text, strlen(text), &faults);
    } else if (proposal_knows_rev(book, call)) {
        source.root = call->arguments.patch ? apply_patch(book, call, changes)
                                            : json_incref(book->draft.document);
    }
    if (source.root) {
        edition_check(source.root, book->draft.edition, &faults);
    }
    if (source.text) {
        manuscript_locate(source, "text", &faults);
    }
    if (!call->is_refused) {
        Writer *reply = call_accept(call);
        writer_count(reply, "rev", book->draft.rev);
        call_write_faults(reply, "faults", &faults, false);
        call_write_faults(reply, "warnings", &faults, true);
    }
    manuscript_release(source);
    json_decref(changes);
    faults_free(&faults);
}
