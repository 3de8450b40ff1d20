// The ops about tokens. None needs a world. An author deals only with tokens that are no wider
// than their own.
#pragma once

#include "format/json/item.h"
#include "net/lobby/lobby.h"

void sharing_read_sign_in(Item *request, Arguments *arguments);
void sharing_read_share(Item *request, Arguments *arguments);
void sharing_read_revoke(Item *request, Arguments *arguments);

void sharing_sign_in(Lobby *lobby, Call *call);
void sharing_share(Lobby *lobby, Call *call);
void sharing_list(Lobby *lobby, Call *call);
void sharing_revoke(Lobby *lobby, Call *call);
