#include "net/desk/book.h"

#include "base/memory.h"
#include "format/edit/change.h"
#include "format/edit/comments.h"
#include "net/desk/deletions.h"

#include <uv.h>

enum {
    MOST_REPLAYED_REVISIONS = 1000
};

static void version_free(Version *version)
{
    json_decref(version->document);
    manuscript_release(version->manuscript);
    edition_release(version->edition);
    json_decref(version->renamings);
}

static void version_copy(Version *to, const Version *from)
{
    version_free(to);
    *to = (Version){from->rev, json_incref(from->document), manuscript_hold(from->manuscript),
                    edition_hold(from->edition), json_copy(from->renamings)};
}

bool book_open(Book *book, Database *database, WorldId id, Text *why)
{
    *book = (Book){database, id};
    Version *durable = &book->durable;
    json_t *changes = json_array();
    database_begin(database, DATABASE_READING);
    StoredWorld stored = worlds_get(database, id);
    if (stored.name) {
        book->name = memory_strdup(stored.name);
        book->text_rev = stored.text_rev;
        durable->manuscript = manuscript_read_stored(stored.text);
        durable->rev = history_read_changes(database, id, stored.text_rev, changes);
    }
    bool is_read = database_end(database, why) == STORE_OK;
    if (is_read && durable->manuscript.root) {
        durable->document = changes_apply(json_incref(durable->manuscript.root), changes);
        durable->renamings = json_array();
        version_copy(&book->draft, durable);
    } else if (is_read) {
        text_printf(why, "the world is gone, or its stored text is damaged");
    }
    json_decref(changes);
    return durable->document != NULL;
}

static void forget_pending(Book *book)
{
    ARRAY_EACH (Revision, revision, &book->pending) {
        json_decref(revision->changes);
    }
    ARRAY_FREE(&book->pending);
    arena_free(&book->pending_arena);
    book->owes_text = false;
}

void book_discard(Book *book)
{
    version_copy(&book->draft, &book->durable);
    forget_pending(book);
}

void book_close(Book *book)
{
    forget_pending(book);
    messages_release(&book->pushes);
    version_free(&book->draft);
    version_free(&book->durable);
    free(book->name);
}

void book_take_edition(Book *book, Edition *edition)
{
    assert(book->pending.count == 0);
    edition_release(book->durable.edition);
    book->durable.edition = edition;
    version_copy(&book->draft, &book->durable);
}

int64_t book_time_ms(void)
{
    enum {
        THOUSAND = 1000
    };
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return now.tv_sec * THOUSAND + now.tv_usec / THOUSAND;
}

static const char *keep(Book *book, const char *text)
{
    return text ? arena_strdup(&book->pending_arena, text) : NULL;
}

bool book_propose(Book *book, Revision revision, Faults *faults)
{
    Version *draft = &book->draft;
    json_t *document = changes_apply(json_incref(draft->document), revision.changes);
    Edition *edition = edition_compile(document, faults);
    if (!edition) {
        deletions_explain(draft->document, revision.changes, faults);
        json_decref(document);
        return false;
    }
    json_decref(draft->document);
    edition_release(draft->edition);
    draft->document = document;
    draft->edition = edition;

    revision.rev = ++draft->rev;
    revision.time_ms = book_time_ms();
    revision.author = keep(book, revision.author);
    revision.key = keep(book, revision.key);
    revision.owner = keep(book, revision.owner);
    json_incref(revision.changes);
    ARRAY_PUSH(&book->pending, revision);
    return true;
}

bool book_build(Book *book, Faults *faults)
{
    Edition *edition = book->draft.edition;
    if (book->pending.count == 0 || edition->loaded.terrain ||
        edition_build(edition, book->durable.edition, faults)) {
        return true;
    }
    book_discard(book);
    return false;
}

void book_restyle(Book *book, Manuscript manuscript)
{
    manuscript_replace(&book->draft.manuscript, manuscript);
    book->owes_text = true;
}

Revision book_find_key(Book *book, const char *key)
{
    ARRAY_EACH (const Revision, revision, &book->pending) {
        if (revision->key && strcmp(revision->key, key) == 0) {
            return *revision;
        }
    }
    return history_find_key(book->database, book->id, key);
}

json_t *book_changes_since(Book *book, uint64_t rev)
{
    json_t *changes = json_array();
    history_read_changes(book->database, book->id, rev, changes);
    ARRAY_EACH (const Revision, revision, &book->pending) {
        if (revision->rev > rev) {
            json_array_extend(changes, revision->changes);
        }
    }
    return changes;
}

Manuscript book_lay_out_as_at(Book *book, uint64_t rev, json_t *document)
{
    Text why = {0};
    database_begin(book->database, DATABASE_READING);
    const char *text = worlds_get_old_text(book->database, book->id, rev);
    Manuscript old = text ? manuscript_read_stored(text) : (Manuscript){0};
    database_end(book->database, &why);
    Manuscript revised = old.root ? manuscript_revise(old, document) : old;
    manuscript_release(old);
    ARRAY_FREE(&why);
    return revised;
}

void book_begin_commit(Book *book)
{
    Version *draft = &book->draft;
    if (book->owes_text || draft->rev - book->text_rev >= MOST_REPLAYED_REVISIONS) {
        book_restyle(book, manuscript_revise(draft->manuscript, draft->document));
    }
    database_begin(book->database, DATABASE_WRITING);
    ARRAY_EACH (const Revision, revision, &book->pending) {
        history_add(book->database, book->id, revision);
    }
    if (book->owes_text) {
        if (!comments_are_kept(manuscript_text(book->durable.manuscript),
                               manuscript_text(draft->manuscript))) {
            worlds_keep_text(book->database, book->id, draft->rev);
        }
        worlds_put_text(book->database, book->id, manuscript_text(draft->manuscript), draft->rev);
    }
}

bool book_end_commit(Book *book, Text *why)
{
    bool is_stored = database_end(book->database, why) == STORE_OK;
    if (is_stored) {
        version_copy(&book->durable, &book->draft);
        book->text_rev = book->owes_text ? book->draft.rev : book->text_rev;
        ARRAY_EACH (const Revision, revision, &book->pending) {
            Writer push = {0};
            message_begin_push(&push, "edit");
            revision_write(revision, &push);
            ARRAY_PUSH(&book->pushes, message_end_push(&push));
        }
    }
    book_discard(book);
    return is_stored;
}
