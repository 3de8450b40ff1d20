// In place of NATS, the sockets and the log, so that the real relay can run in one thread. The
// linker takes these and so leaves out the modules of the same names.
#pragma once

#include "net/bus/line.h"
#include "net/web/server.h"

struct Server {
    House *house;
    uv_loop_t loop;
    uv_async_t wake;
};

// That of the bus which was opened last.
Exchange *stand_in_last_exchange(void);
// As NATS would. The payload is the head and then the body.
void stand_in_deliver(const Exchange *exchange, const char *subject, const char *reply,
                      const Text *head, Unread body);
// Ends the exchange's lines, and has the relay call the daemons to which it has none.
void stand_in_reconnect(const Exchange *exchange);
