// A daemon's part in a cluster: it holds the leases of its worlds, and answers relays.
#pragma once

#include "net/bus/dial.h"
#include "net/lobby/lobby.h"

typedef struct Owner Owner;

// NULL, with the reason, if the dial is hopeless. That NATS is away just now is only logged.
Owner *owner_open(Lobby *lobby, const Dial *dial, const char *data_folder, Text *why);
// After the lobby has closed. Each takes NULL too, and the second must wait until the loop has run.
void owner_close(Owner *owner);
void owner_free(Owner *owner);
