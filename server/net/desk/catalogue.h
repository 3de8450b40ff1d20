// A world's stored takes: listing, naming and deleting them, and their notes.
#pragma once

#include "net/desk/desk.h"
#include "store/takes.h"

// Inside a transaction: whether a take may get that name, which may be NULL. If not, it gives
// the code and the reason.
bool catalogue_admits(Database *database, WorldId world, const StoredTake *take, const char *name,
                      ErrorCode *code, Text *why);
// The `takes` push, or NULL if the store fails.
Message *catalogue_push(const Book *book);

// The ops, on the desk's thread.
void catalogue_list(Desk *desk, Call *call);
void catalogue_get(Desk *desk, Call *call);
void catalogue_rename(Desk *desk, Call *call);
void catalogue_delete(Desk *desk, Call *call);
void catalogue_comment(Desk *desk, Call *call);
void catalogue_delete_comment(Desk *desk, Call *call);
void catalogue_hide(Desk *desk, Call *call);
