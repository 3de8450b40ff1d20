// A world's document and history, as its desk has them. Revisions gather in a draft, and go to disk
// together; if that fails, the draft goes back to what is durable.
#pragma once

#include "format/edit/manuscript.h"
#include "net/client/message.h"
#include "net/desk/edition.h"
#include "store/history.h"

typedef struct {
    uint64_t rev;
    json_t *document;
    Manuscript manuscript; // how its authors lay it out; it may be of an earlier revision
    Edition *edition;      // NULL until the world is needed
    json_t *renamings;     // that the running simulation has yet to follow
} Version;

typedef struct {
    Database *database;
    WorldId id;
    char *name;
    Version draft;
    Version durable;
    ARRAY(Revision) pending; // that lead from the one to the other
    Arena pending_arena;
    uint64_t text_rev; // of the text in the store, from which the rest is replayed
    bool owes_text;
    Messages pushes; // of the durable revisions that nobody has been told of
} Book;

// False, with the reason, if it cannot be read. Close the book either way.
bool book_open(Book *book, Database *database, WorldId id, Text *why);
void book_close(Book *book);
// Takes over the edition of the durable document, while nothing is pending.
void book_take_edition(Book *book, Edition *edition);

// Makes the revision's changes in the draft, unless the world would then have faults. Fills in its
// `rev` and time, and copies the rest.
bool book_propose(Book *book, Revision revision, Faults *faults);
// Builds the draft's terrain, which a commit needs; it is slow, so revisions can share it. If the
// ground has faults, the draft is discarded.
bool book_build(Book *book, Faults *faults);
// Takes over a manuscript to lay the draft out by.
void book_restyle(Book *book, Manuscript manuscript);
// The document in the text of an earlier revision, if that had comments which have gone since; or
// else none.
Manuscript book_lay_out_as_at(Book *book, uint64_t rev, json_t *document);
// Takes the draft back to what is durable.
void book_discard(Book *book);
// Inside a transaction: as history_find_key and history_read_changes, with those pending.
Revision book_find_key(Book *book, const char *key);
json_t *book_changes_since(Book *book, uint64_t rev);

// Between these two, more may be added to the transaction. False, with the reason, if it failed.
void book_begin_commit(Book *book);
bool book_end_commit(Book *book, Text *why);

int64_t book_time_ms(void);
