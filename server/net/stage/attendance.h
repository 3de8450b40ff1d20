// The ops by which a client joins a world, says what it wants to see, and leaves.
#pragma once

#include "net/stage/stage.h"

void attendance_read_join(Item *request, Arguments *arguments);
void attendance_read_watch(Item *request, Arguments *arguments);

CallNeed attendance_join(Stage *stage, Call *call);
CallNeed attendance_watch(Stage *stage, Call *call);
CallNeed attendance_presence(Stage *stage, Call *call);

// Takes a client out of its world, with no reply. No client can name it.
extern const Op attendance_leave;
// Likewise, tells a world which frames a relay wants. The call's text is the rest of the letter.
extern const Op attendance_want;
