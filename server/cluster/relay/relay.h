// A server of worlds that run elsewhere. It keeps nothing, so any number can stand side by side.
#pragma once

#include "net/bus/dial.h"
#include "net/web/server.h"

typedef struct Relay Relay;

// Starts listening. NULL, with the reason, if it cannot or the dial is hopeless. That NATS is away
// just now is only logged.
Relay *relay_open(const ServerOptions *options, const Dial *dial, Text *why);
Server *relay_server(const Relay *relay);
void relay_free(Relay *relay);
