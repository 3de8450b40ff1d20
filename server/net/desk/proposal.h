// What the ops that make a revision have in common.
#pragma once

#include "net/client/call.h"
#include "net/desk/book.h"

// Refuses the call, and returns false, if it names a revision that is yet to come.
bool proposal_knows_rev(const Book *book, Call *call);
// False if the call has its answer already: its key has been used, or its revision is unknown.
bool proposal_is_new(Book *book, Call *call);
// Answers the call. `source` is the text that the changes came from, if any.
bool proposal_make(Book *book, Call *call, json_t *changes, uint64_t of_rev, Manuscript source);
// Releases the document, which is NULL if the call has been refused.
bool proposal_make_whole(Book *book, Call *call, json_t *document, uint64_t of_rev,
                         Manuscript source);
// The document at an earlier revision, given that at a later one; or NULL, and the call is refused.
json_t *proposal_rewind(Book *book, Call *call, json_t *later, uint64_t from, uint64_t to);
