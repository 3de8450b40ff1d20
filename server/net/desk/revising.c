#include "net/desk/revising.h"

#include "format/edit/change.h"
#include "format/edit/likeness.h"
#include "format/edit/merge.h"
#include "format/edit/patch.h"
#include "format/edit/rename.h"
#include "net/bounds.h"
#include "net/errand.h"
#include "net/ops.h"

#include <inttypes.h>

// Of what the request asks for, so that a key cannot be used for two things.
static uint64_t digest_of(const Call *call)
{
    json_t *wish = json_copy(call->body);
    for (const char *const *field = WORDS("id", "t", "key", "base"); *field; field++) {
        json_object_del(wish, *field);
    }
    uint64_t digest = likeness_hash(wish);
    json_decref(wish);
    return digest;
}

bool revising_knows_rev(const Book *book, Call *call)
{
    uint64_t rev = call->arguments.rev;
    if (rev != NO_REV && rev > book->draft.rev) {
        call_refuse(call, ERROR_NOT_FOUND, "there is no revision %" PRIu64 "; the last is %" PRIu64,
                    rev, book->draft.rev);
    }
    return !call->is_refused;
}

// False if the call has its answer already: its key has been used, or its revision is unknown.
static bool is_new(Book *book, Call *call)
{
    database_begin(book->database, DATABASE_READING);
    Revision known = call->arguments.key ? book_find_key(book, call->arguments.key) : (Revision){0};
    if (!errand_commit(book->database, call)) {
        return false;
    }
    if (known.rev == 0) {
        return revising_knows_rev(book, call);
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

// Answers the call. `source` is the text that the changes came from, if any.
static bool propose(Book *book, Call *call, json_t *changes, uint64_t of_rev, Manuscript source)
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
    bool is_sound = book_propose(book, revision, &faults);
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

// Releases the document, which is NULL if the call has been refused.
static bool propose_whole(Book *book, Call *call, json_t *document, uint64_t of_rev,
                          Manuscript source)
{
    json_t *changes = document ? changes_between(book->draft.document, document) : NULL;
    bool is_sound = changes && propose(book, call, changes, of_rev, source);
    json_decref(changes);
    json_decref(document);
    return is_sound;
}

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
    errand_commit(book->database, call);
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
    json_t *document = is_new(book, call) ? apply_patch(book, call, changes) : NULL;
    if (document) {
        propose(book, call, changes, NO_REV, (Manuscript){0});
    }
    json_decref(document);
    json_decref(changes);
}

void revising_rename(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!is_new(book, call)) {
        return;
    }
    json_t *renamings = json_array();
    Faults faults = {0};
    json_t *document = rename_in_world(book->draft.document, call->arguments.path,
                                       call->arguments.name, renamings, &faults);
    if (!document) {
        call_refuse_for_faults(
            call, faults_are_unknown_names(&faults) ? ERROR_NOT_FOUND : ERROR_CONFLICT, &faults);
    } else if (propose_whole(book, call, document, NO_REV, (Manuscript){0})) {
        json_array_extend(book->draft.renamings, renamings);
        // Laid out at once, the entry is known for the same, and keeps its place and comments.
        book_restyle(book, manuscript_hold(book->draft.manuscript));
    }
    faults_free(&faults);
    json_decref(renamings);
}

// The document at an earlier revision, given that at a later one; or NULL, and the call is refused.
static json_t *rewind_document(Book *book, Call *call, json_t *later, uint64_t from, uint64_t to)
{
    database_begin(book->database, DATABASE_READING);
    json_t *document = history_rewind(book->database, book->id, json_incref(later), from, to);
    if (!errand_commit(book->database, call)) {
        json_decref(document);
        return NULL;
    }
    return document;
}

// The present document, with what `theirs` has changed in `base`; or NULL, and the call is refused.
static json_t *merge_cleanly(Book *book, Call *call, json_t *base, json_t *theirs)
{
    if (!base || !theirs) {
        return NULL;
    }
    json_t *clashes = json_array();
    json_t *merged = merge_values(base, book->draft.document, theirs, clashes);
    Faults faults = {0};
    for (size_t i = 0; i < json_array_size(clashes); i++) {
        faults_add(&faults, FAULT_MALFORMED,
                   json_string_value(json_object_get(json_array_get(clashes, i), "pointer")),
                   "a later edit has changed this, and would be lost");
    }
    if (faults.error_count > 0) {
        call_refuse_for_faults(call, ERROR_CONFLICT, &faults);
        json_decref(merged);
        merged = NULL;
    }
    faults_free(&faults);
    json_decref(clashes);
    return merged;
}

void revising_upload(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!is_new(book, call)) {
        return;
    }
    const char *text = call->arguments.text;
    Faults faults = {0};
    Manuscript source = manuscript_read("text", text, strlen(text), &faults);
    if (source.root) {
        json_t *base =
            rewind_document(book, call, book->draft.document, book->draft.rev, call->arguments.rev);
        if (propose_whole(book, call, merge_cleanly(book, call, base, source.root), NO_REV,
                          source)) {
            book_restyle(book, manuscript_hold(source));
        }
        json_decref(base);
    } else {
        call_refuse_for_faults(call, ERROR_INVALID, &faults);
    }
    manuscript_release(source);
    faults_free(&faults);
}

void revising_restore(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!is_new(book, call)) {
        return;
    }
    const char *version = call->arguments.name;
    database_begin(book->database, DATABASE_READING);
    uint64_t rev = version ? versions_find(book->database, book->id, version) : call->arguments.rev;
    if (!errand_commit(book->database, call)) {
        return;
    }
    if (rev == NO_REV) {
        call_refuse(call, ERROR_NOT_FOUND, "unknown version '%s'; 'versions' lists them", version);
        return;
    }
    json_t *document = rewind_document(book, call, book->draft.document, book->draft.rev, rev);
    propose_whole(book, call, document, rev, (Manuscript){0});
}

// Taking a revision back is merging the way from after it to before it into the present.
static void take_back(Book *book, Call *call, uint64_t rev)
{
    json_t *after = rewind_document(book, call, book->draft.document, book->draft.rev, rev);
    json_t *before = after ? rewind_document(book, call, after, rev, rev - 1) : NULL;
    if (propose_whole(book, call, merge_cleanly(book, call, after, before), rev, (Manuscript){0})) {
        writer_count(&call->reply, "of", rev);
    } else if (call->error != ERROR_STORAGE) {
        // Or it would stand in the way of all before it. If this fails, it is tried again then.
        Text why = {0};
        database_begin(book->database, DATABASE_WRITING);
        history_pass_over(book->database, book->id, rev);
        database_end(book->database, &why);
        ARRAY_FREE(&why);
    }
    json_decref(before);
    json_decref(after);
}

void revising_undo(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!is_new(book, call)) {
        return;
    }
    database_begin(book->database, DATABASE_READING);
    uint64_t rev = history_top(book->database, book->id, call->client->undo_owner, call->op->name);
    if (!errand_commit(book->database, call)) {
        return;
    }
    if (rev == 0) {
        call_refuse(call, ERROR_IMPOSSIBLE, "you have nothing to %s", call->op->name);
    } else {
        take_back(book, call, rev);
    }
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
    } else if (revising_knows_rev(book, call)) {
        source.root = call->arguments.patch ? apply_patch(book, call, changes)
                                            : json_incref(book->draft.document);
    }
    if (source.root) {
        edition_release(edition_compile(source.root, book->draft.edition, &faults));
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
