// The ops that make a revision, and the one that only asks whether it could be made.
#pragma once

#include "net/desk/desk.h"

void revising_edit(Desk *desk, Call *call);
void revising_rename(Desk *desk, Call *call);
void revising_upload(Desk *desk, Call *call);
void revising_restore(Desk *desk, Call *call);
// For `redo` too.
void revising_undo(Desk *desk, Call *call);
void revising_check(Desk *desk, Call *call);

// Refuses the call, and returns false, if it names a revision that is yet to come.
bool revising_knows_rev(const Book *book, Call *call);
