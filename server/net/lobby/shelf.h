// Which worlds a lobby offers: those that it starts with, and those that authors create and delete.
#pragma once

#include "format/json/item.h"
#include "net/lobby/lobby.h"

// Opens a room for each file, whose names must differ, and for each world that authors have made.
// With no file, it does so for every stored world, and stores any example that is missing.
// False, with the reason, if it cannot; there is none for a file with faults.
bool shelf_stock(Lobby *lobby, WorldFile *files, uint32_t file_count, Text *why);

void shelf_read_create(Item *request, Arguments *arguments);
void shelf_read_delete(Item *request, Arguments *arguments);
void shelf_create(Lobby *lobby, Call *call);
// The first sends the call to the world's desk, where the second answers it.
void shelf_send_delete(Lobby *lobby, Call *call);
void shelf_delete(Desk *desk, Call *call);
