// A take, its tracks or its trace on the way to an HTTP client. Threads of libuv's pool read and
// convert it.
#pragma once

#include "format/take/extract.h"
#include "net/lobby/lobby.h"
#include "store/takes.h"

// A page with a delivery, unless there are too many of those.
Page download_start(Lobby *lobby, WorldId world, TakeId take, TakePart part);
