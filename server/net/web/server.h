// HTTP and WebSockets on one libuv loop, in front of a house.
#pragma once

#include "net/web/house.h"
#include "net/web/listener.h"

typedef struct Server Server;

// What it points to must outlive the server.
typedef struct {
    Listener listener;
    bool needs_tokens;
    const char *web_root;
    const char *trusted_origin; // or NULL
} ServerOptions;

// Gives the house its `wake`, and so its loop. The house has its rules and its `most_sockets`.
// NULL, with the reason, if it cannot.
Server *server_create(House *house, Text *why);
// False, with the reason, if it cannot.
bool server_listen(Server *server, const ServerOptions *options, Text *why);
uint16_t server_port(const Server *server);
// Serves until SIGINT or SIGTERM, and says goodbye to the clients.
void server_run(Server *server);
// Closes the house, and runs the loop until all of its handles are closed and its work is done.
// Takes NULL too.
void server_free(Server *server);
