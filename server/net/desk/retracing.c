#include "net/desk/retracing.h"

#include "format/edit/comments.h"
#include "format/edit/merge.h"
#include "format/edit/places.h"
#include "net/client/op.h"
#include "net/desk/proposal.h"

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

void retracing_upload(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!proposal_is_new(book, call)) {
        return;
    }
    const char *text = call->arguments.text;
    Faults faults = {0};
    Manuscript source = manuscript_read("text", text, strlen(text), &faults);
    if (source.root) {
        json_t *base =
            proposal_rewind(book, call, book->draft.document, book->draft.rev, call->arguments.rev);
        if (proposal_make_whole(book, call, merge_cleanly(book, call, base, source.root), NO_REV,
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

// What comes back from an earlier revision brings its comments, unless newer ones would go.
static void recover_comments(Book *book, uint64_t rev)
{
    const Version *draft = &book->draft;
    Manuscript old = book_lay_out_as_at(book, rev, draft->document);
    if (old.root) {
        Manuscript present = manuscript_revise(draft->manuscript, draft->document);
        if (comments_are_kept(manuscript_text(present), manuscript_text(old))) {
            book_restyle(book, manuscript_hold(old));
        }
        manuscript_release(present);
    }
    manuscript_release(old);
}

void retracing_restore(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!proposal_is_new(book, call)) {
        return;
    }
    const char *version = call->arguments.name;
    database_begin(book->database, DATABASE_READING);
    uint64_t rev = version ? versions_find(book->database, book->id, version) : call->arguments.rev;
    if (!call_commit(call, book->database)) {
        return;
    }
    if (rev == NO_REV) {
        call_refuse(call, ERROR_NOT_FOUND, "unknown version '%s'; 'versions' lists them", version);
        return;
    }
    json_t *document = proposal_rewind(book, call, book->draft.document, book->draft.rev, rev);
    if (proposal_make_whole(book, call, document, rev, (Manuscript){0})) {
        recover_comments(book, rev);
    }
}

// A place of the first revision's that another author has written to since, whatever the value.
static json_t *find_taken_place(const Sequels *sequels)
{
    Places places = places_of(sequels->items[0].changes);
    json_t *taken = NULL;
    for (uint32_t i = 1; !taken && i < sequels->count; i++) {
        json_t *touched = places_pass(&places, sequels->items[i].changes);
        taken = sequels->items[i].is_anothers ? json_incref(touched) : NULL;
    }
    places_free(&places);
    return taken;
}

// Refuses the call, and returns false, if it is not.
static bool is_still_own(Book *book, Call *call, uint64_t rev)
{
    database_begin(book->database, DATABASE_READING);
    Sequels sequels = history_read_sequels(book->database, book->id, rev, call->client->undo_owner);
    json_t *taken = call_commit(call, book->database) ? find_taken_place(&sequels) : NULL;
    if (taken) {
        Text pointer = {0};
        Faults faults = {0};
        path_append_pointer(taken, &pointer);
        faults_add(&faults, FAULT_MALFORMED, text_string(&pointer),
                   "someone else has edited this since, and their work would be lost");
        call_refuse_for_faults(call, ERROR_CONFLICT, &faults);
        faults_free(&faults);
        ARRAY_FREE(&pointer);
    }
    json_decref(taken);
    sequels_free(&sequels);
    return !call->is_refused;
}

// Taking a revision back is merging the way from after it to before it into the present.
static void take_back(Book *book, Call *call, uint64_t rev)
{
    json_t *after = is_still_own(book, call, rev)
                        ? proposal_rewind(book, call, book->draft.document, book->draft.rev, rev)
                        : NULL;
    json_t *before = after ? proposal_rewind(book, call, after, rev, rev - 1) : NULL;
    if (proposal_make_whole(book, call, merge_cleanly(book, call, after, before), rev,
                            (Manuscript){0})) {
        writer_count(&call->reply, "of", rev);
        recover_comments(book, rev - 1);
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

void retracing_undo(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (!proposal_is_new(book, call)) {
        return;
    }
    database_begin(book->database, DATABASE_READING);
    uint64_t rev = history_top(book->database, book->id, call->client->undo_owner, call->op->name);
    if (!call_commit(call, book->database)) {
        return;
    }
    if (rev == 0) {
        call_refuse(call, ERROR_IMPOSSIBLE, "you have nothing to %s", call->op->name);
    } else {
        take_back(book, call, rev);
    }
}
