// Maps that clients send. They are read from the client's attachments, which that uses up, and
// never from the daemon's own disk.
#pragma once

#include "format/json/item.h"
#include "net/desk/desk.h"
#include "net/lobby/lobby.h"

void importing_read_attach(Item *request, Arguments *arguments);
// A request's `map`, which may be absent.
void importing_read_options(Item *map, Arguments *arguments);
void importing_read_preview(Item *request, Arguments *arguments);
void importing_read_replace(Item *request, Arguments *arguments);

void importing_attach(Lobby *lobby, Call *call);
void importing_preview(Lobby *lobby, Call *call);
void importing_replace_ground(Desk *desk, Call *call);
// Off the loop thread: the file of the world that the call's map makes. Empty if it is refused.
Text importing_write_world(Call *call);
