// The HTTP requests that a relay passes on: one about a world to its owner, and the one for the
// list of worlds to every daemon. All of this is for the loop thread.
#pragma once

#include "cluster/relay/atlas.h"
#include "net/web/page.h"

typedef struct Inquiry Inquiry;

// Set the first, and zero the rest.
typedef struct {
    const Atlas *atlas;
    ARRAY(Inquiry *) open;
    uint64_t count; // of all so far
} Inquiries;

// For /worlds and what is under it. `token` may be NULL.
Page inquiries_begin(Inquiries *inquiries, const char *token, const char *path);
// Takes over a page of the relay's own, and gives it only if some daemon takes the token.
Page inquiries_guard(Inquiries *inquiries, const char *token, Page page);
// Takes the rest of a LETTER_PAGE.
void inquiries_read(Inquiries *inquiries, const Uplink *from, Unread *letter);
// The line to that daemon has ended.
void inquiries_cut_off(Inquiries *inquiries, const Uplink *from);
