// The ops that make a revision by going back to an earlier one.
#pragma once

#include "net/desk/desk.h"

void retracing_upload(Desk *desk, Call *call);
void retracing_restore(Desk *desk, Call *call);
// For `redo` too.
void retracing_undo(Desk *desk, Call *call);
