// Work for a call that would hold up the loop thread, such as a write to disk.
#pragma once

#include "net/lobby/lobby.h"

// Runs `work` on a thread of libuv's pool, and then finishes the call on the loop thread.
void errand_start(Lobby *lobby, Call *call, void (*work)(Database *database, Call *call));
// The same, with `then` on the loop thread before the call is finished.
void errand_start_then(Lobby *lobby, Call *call, void (*work)(Database *database, Call *call),
                       void (*then)(Lobby *lobby, Call *call));
